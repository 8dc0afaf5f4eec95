/** Texts written to be read later: plans, commit messages and the agent's compaction summaries. */
import { REQUEST, RULE } from './cues/requests.ts'
import { PURPOSE_TOPIC, REASON, ROUTINE_TOPIC } from './cues/sections.ts'
import { read, thoughtsOf } from './reading.ts'
import { replyStatements } from './replies.ts'
import { isQuestion } from './sentences.ts'
import { type Origin, type Statement, statement } from './statement.ts'
import { FACTOR, fading, PLACE, USER } from './weights.ts'

const TRAILER = /^(?:[A-Z][\w-]*-[\w-]+: |.{0,4}Generated with ).*$/gm
const PLAN_LABEL = /^(?:implementation )?plan(?::| [-–—]) /i

export const isPlan = (prompt: string): boolean =>
  /^(?:.*\n+){0,2}# \S/.test(prompt.slice(0, 400)) && /\n## /.test(prompt)

/** Its title and purpose are offered as the Goal. `carriedOut` says that files were edited after it. */
export function planStatements(plan: string, carriedOut: boolean, origin: Origin): Statement[] {
  const passages = read(plan)
  const title = passages.find(({ kind }) => kind === 'heading')
  const thoughts = thoughtsOf(passages.slice(title ? passages.indexOf(title) : 0))
  const purpose = thoughts.find(
    ({ passage }) =>
      passage.kind !== 'heading' && (PURPOSE_TOPIC.test(passage.topic) || passage.topic === title?.topic),
  )
  return thoughts.flatMap((thought, index) => {
    const { text, section, passage } = thought
    if (passage === title)
      return text.includes(' ') ? statement('Goal', text.replace(PLAN_LABEL, ''), USER.binding, origin) : []
    if (thought === purpose && passage.kind === 'text') return statement('Goal', text, 1, origin)
    if (
      passage.alternative ||
      isQuestion(text) ||
      ROUTINE_TOPIC.test(passage.topic) ||
      text.split(' ').length < 4 ||
      /^(?:files?:|if you need)/i.test(text)
    )
      return []
    if (section) return statement(section, text, PLACE.binding, origin)
    const isStep = passage.kind !== 'text' && REQUEST.test(text)
    const weight = PLACE.plan * fading(index / 2) * (REASON.test(text) || RULE.test(text) ? FACTOR.reasoned : 1)
    return isStep && !carriedOut
      ? statement('Next steps', text, 1, origin)
      : statement('Context', `Plan: ${text}`, weight, origin)
  })
}

export function commitStatements(message: string, sha: string | undefined, origin: Origin): Statement[] {
  const [subject = '', ...body] = message.replace(TRAILER, '').trim().split('\n')
  return [
    statement('Context', `Commit${sha ? ` ${sha.slice(0, 8)}` : ''}: ${subject}`, PLACE.commitSubject, origin),
    ...replyStatements(read(body.join('\n')), 'commitBody', origin),
  ]
}

/** `alone` says that the turns it sums up are not in the conversation, so it is their only record.
 * Unless it is `recent`, the turns and commits after it know better what is left to do.
 */
export function compactionStatements(
  summary: string,
  { alone, recent }: { alone: boolean; recent: boolean },
  origin: Origin,
): Statement[] {
  // The summary's parts are numbered lines, which are headings in all but their markup.
  const body = summary.replace(/^\d{1,2}\. \**([^:\n*]{3,40})\**:\** */gm, '## $1\n')
  const passages = read(body.slice(Math.max(body.indexOf('## '), 0))).filter(({ topic }) => !ROUTINE_TOPIC.test(topic))
  const purpose = alone
    ? passages.find(({ kind, topic }) => kind !== 'heading' && PURPOSE_TOPIC.test(topic))
    : undefined
  const rest = replyStatements(
    passages.filter((passage) => passage !== purpose),
    'reportOfWork',
    origin,
  )
  return [
    ...(purpose?.sentences.slice(0, 1).map((text) => statement('Goal', text, 1, origin)) ?? []),
    ...rest
      .filter(({ section }) => recent || section !== 'Next steps')
      .map((said) => ({ ...said, weight: Math.max(said.weight, 0.5) * (alone ? 1 : FACTOR.compaction) })),
  ]
}
