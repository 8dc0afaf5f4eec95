/** What is left to do, and only that. */

import type { Turn } from '../../conversation/turn.ts'
import { capitalised } from '../../util/text.ts'
import { changesCode } from '../content.ts'
import { ACCOMPLISHED, TERSELY_DONE } from './cues/claims.ts'
import { CHORE, ERRAND, OFFER, RULE } from './cues/requests.ts'
import { CHOOSES, DECIDED, LATER } from './cues/sections.ts'
import { read } from './reading.ts'
import { isQuestion, sentencesOf, withoutFiller } from './sentences.ts'
import { type Clean, type Origin, type Statement, statement } from './statement.ts'
import { shareIn, termsOf } from './terms.ts'
import { FACTOR, PLACE, USER } from './weights.ts'

/** Only this many of the latest steps are checked against what followed them. Older ones are dropped. */
const MAX_STEPS = 40
/** After this many turns of other work, an agent's suggestion has lapsed unless it was put off on purpose. */
const LAPSES_AFTER = 3
const PUT_OFF = /\b(?:follow[ -]?up|later|deferred|postponed|future|to-?do)\b/i
const INTENDS = /^(?:now,? |first,? )?(?:let me(?! know)|I'll|I will) /i
const STEP_WORDS = termsOf('todo remaining tomorrow later left')

const isErrand = (text: string) =>
  (ERRAND.test(text) || CHORE.test(text)) &&
  !RULE.test(text) &&
  (isQuestion(text) || !/\b(?:before|after|every|each time|whenever|only)\b/.test(text))

function openTodos(turns: readonly Turn[], clean: Clean): Statement[] {
  const turn = turns.findLast(({ entries }) => entries.some(({ kind }) => kind === 'todos'))
  const list = turn?.entries.findLast((entry) => entry.kind === 'todos')
  if (!turn || !list) return []
  const origin: Origin = { turn: turn.number, speaker: 'agent' }
  return list.todos.map(({ text, status }) =>
    status === 'done'
      ? statement('Progress', `Done: ${clean(text)}`, PLACE.betweenTools, origin)
      : statement('Next steps', clean(text), PLACE.binding, origin),
  )
}

/** The words that may tell of finished work. A next step can open with them: "I added X. I haven't tested it." */
function reportIn({ section, text }: Statement): string {
  if (section === 'Progress' || section === 'Context') return text
  const [first = '', more] = section === 'Next steps' ? sentencesOf(text) : []
  return more && !LATER.test(first) ? first : ''
}

function wasDone(step: Statement, later: readonly Statement[], isTodo: boolean): boolean {
  const terms = step.terms.filter((term) => !STEP_WORDS.includes(term))
  return later.some((said) => {
    if (said.speaker !== 'agent' || shareIn(terms, said.terms) < 0.6) return false
    if (said.turn <= step.turn && !isTodo && step.speaker !== 'user' && said.section !== 'Context') return false
    const report = reportIn(said)
    return (
      (report.startsWith('Commit') || ACCOMPLISHED.test(report) || TERSELY_DONE.test(report)) &&
      !/\bnot\b|n't\b/.test(report) &&
      (report === said.text || shareIn(terms, termsOf(report)) >= 0.6)
    )
  })
}

const REMOVED =
  /^(?:(?:I|we)(?:'ve| have)? )?(?:removed|dropped|reverted|deleted) ([^,.;:]{3,50}?)(?: and | in |[,.;:]|$)/i

/** A step for something that the same turn built, and a later one took out again. */
function isMoot(step: Statement, all: readonly Statement[]): boolean {
  return all.some((later) => {
    const removed = later.turn > step.turn && later.speaker === 'agent' && REMOVED.exec(later.text)?.[1]
    const terms = removed ? termsOf(removed) : []
    return (
      shareIn(terms, step.terms) >= 0.5 &&
      all.some(
        (built) =>
          built.turn === step.turn &&
          built !== step &&
          ACCOMPLISHED.test(built.text) &&
          shareIn(terms, built.terms) === 1,
      )
    )
  })
}

/** How the session ended: on a request that got no report, or on a question or an intention of the agent's. */
function ending(last: Turn, clean: Clean): { unanswered: boolean; open: Statement[] } {
  const reply = last.entries.findLast((entry) => entry.kind === 'reply')
  const sentences = read(clean(reply?.text ?? '')).flatMap((passage) => passage.sentences)
  const closing = withoutFiller(sentences.at(-1) ?? '')
  const origin = { turn: last.number, speaker: 'agent' } as const
  const intends = INTENDS.test(closing) && sentences.length < 4
  const asks =
    isQuestion(closing) && (OFFER.test(closing) || termsOf(closing).length > 0) && !/anything else/i.test(closing)
  const open = asks ? [statement('Next steps', `The agent asked: ${closing}`, 1, origin)] : []
  if (intends && !DECIDED.test(closing) && !CHOOSES.test(closing))
    return { unanswered: true, open: [statement('Next steps', capitalised(closing.replace(INTENDS, '')), 0.6, origin)] }
  return { unanswered: !reply && !last.entries.some(changesCode), open }
}

/** Adds open todos and the session's loose end to Next steps, and takes out the steps that were then done. */
export function withOpenWork(statements: readonly Statement[], turns: readonly Turn[], clean: Clean): Statement[] {
  const last = turns.at(-1)
  if (!last) return []
  const { unanswered, open } = ending(last, clean)
  const lapsedBefore = turns.filter(({ entries }) => entries.some(changesCode)).at(-LAPSES_AFTER)?.number ?? 0
  const todos = openTodos(turns, clean)
  const all = [...todos, ...statements].sort((a, b) => a.turn - b.turn)
  const steps = new Set(all.filter(({ section }) => section === 'Next steps').slice(-MAX_STEPS))
  const kept = all.flatMap((said, at): Statement | [] => {
    if (unanswered && said.turn === last.number && said.section === 'Instructions' && !RULE.test(said.text)) {
      return { ...said, section: 'Next steps', weight: said.terms.length > 0 ? USER.binding : 0 }
    }
    // An errand that was run must not look like a standing order.
    if (said.section === 'Instructions' && isErrand(said.text)) {
      return { ...said, section: 'Progress', weight: said.weight * FACTOR.errand }
    }
    if (said.section !== 'Next steps') return said
    const lapsed =
      said.turn < lapsedBefore && said.speaker === 'agent' && !PUT_OFF.test(said.text) && !todos.includes(said)
    return !steps.has(said) || lapsed || wasDone(said, all.slice(at + 1), todos.includes(said)) || isMoot(said, all)
      ? []
      : said
  })
  return [...kept, ...open]
}
