/** What is left to do, and only that. */

import type { Turn } from '../../conversation/turn.ts'
import { capitalised } from '../../util/text.ts'
import { changesCode } from '../content.ts'
import { OFFER } from './answers.ts'
import { candidatesIn, type Origin } from './candidates.ts'
import type { Clean } from './clean.ts'
import { isQuestion, sentencesOf } from './sentences.ts'
import { type Statement, statement } from './statement.ts'
import { shareIn, termsOf } from './terms.ts'

/** Only this many of the latest steps are checked against what followed them. Older ones are dropped. */
const MAX_STEPS = 40
/** After this many turns of other work, an agent's suggestion has lapsed unless it was put off on purpose. */
const LAPSES_AFTER = 3
const STEP_WEIGHT = 2.8
const DONE_TODO_WEIGHT = 0.6
const PUT_OFF = /\b(?:follow[ -]?up|later|deferred|postponed|future|to-?do)\b/i
const INTENDS = /^(?:now,? |first,? )?(?:let me(?! know)|I'll|I will) /i
const STEP_WORDS = termsOf('todo remaining tomorrow later left')

const isTask = ({ role, speaker }: Statement) => speaker === 'user' && (role === 'request' || role === 'errand')

function openTodos(turns: readonly Turn[], clean: Clean): Statement[] {
  const turn = turns.findLast(({ entries }) => entries.some(({ kind }) => kind === 'todos'))
  const list = turn?.entries.findLast((entry) => entry.kind === 'todos')
  if (!turn || !list) return []
  const origin: Origin = { turn: turn.number, speaker: 'agent' }
  return list.todos.map(({ text, status }) =>
    status === 'done'
      ? statement('Progress', `Done: ${clean(text)}`, DONE_TODO_WEIGHT, { ...origin, role: 'done' })
      : statement('Next steps', clean(text), STEP_WEIGHT, origin),
  )
}

/** The words that tell of finished work. A next step can open with them: "I added X. I haven't tested it." */
function reportIn({ role, text }: Statement): string {
  if (role === 'done' || role === 'decision') return text
  const [first = '', more] = role === 'nextStep' ? sentencesOf(text) : []
  return more && /^(?:I |We )?\w+ed /.test(first) ? first : ''
}

function wasDone(step: Statement, later: readonly Statement[], isTodo: boolean): boolean {
  const terms = step.terms.filter((term) => !STEP_WORDS.includes(term))
  return later.some((said) => {
    if (said.speaker !== 'agent' || shareIn(terms, said.terms) < 0.6) return false
    if (said.turn <= step.turn && !isTodo && step.speaker !== 'user' && said.section !== 'Context') return false
    const report = reportIn(said)
    return !/\bnot\b|n't\b|\bwill\b|'ll\b/.test(report) && shareIn(terms, termsOf(report)) >= 0.6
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
          built.turn === step.turn && built !== step && built.role === 'done' && shareIn(terms, built.terms) === 1,
      )
    )
  })
}

/** How the session ended: on a request that got no report, or on a question or an intention of the agent's. */
function ending(
  last: Turn,
  statements: readonly Statement[],
  clean: Clean,
): { unanswered: boolean; open: Statement[] } {
  const reply = last.entries.findLast((entry) => entry.kind === 'reply')
  const sentences = candidatesIn(clean(reply?.text ?? ''), 'answer')
  const closing = sentences.at(-1)?.text ?? ''
  const origin = { turn: last.number, speaker: 'agent' } as const
  const intends = INTENDS.test(closing) && sentences.length < 4
  const asks =
    isQuestion(closing) && (OFFER.test(closing) || termsOf(closing).length > 0) && !/anything else/i.test(closing)
  const open = asks ? [statement('Next steps', `The agent asked: ${closing}`, 1, origin)] : []
  if (intends && !statements.some(({ role, text }) => role === 'decision' && text.includes(closing)))
    return { unanswered: true, open: [statement('Next steps', capitalised(closing.replace(INTENDS, '')), 0.6, origin)] }
  return { unanswered: !reply && !last.entries.some((entry) => changesCode(entry) || entry.kind === 'plan'), open }
}

/** Adds open todos and the session's loose end to Next steps, and takes out the steps that were then done. */
export function withOpenWork(statements: readonly Statement[], turns: readonly Turn[], clean: Clean): Statement[] {
  const last = turns.at(-1)
  if (!last) return []
  const { unanswered, open } = ending(last, statements, clean)
  const lapsedBefore = turns.filter(({ entries }) => entries.some(changesCode)).at(-LAPSES_AFTER)?.number ?? 0
  const todos = openTodos(turns, clean)
  const all = [...todos, ...statements].sort((a, b) => a.turn - b.turn)
  const steps = new Set(all.filter(({ section }) => section === 'Next steps').slice(-MAX_STEPS))
  const kept = all.flatMap((said, at): Statement | [] => {
    if (unanswered && said.turn === last.number && said.section !== 'Goal' && isTask(said))
      return { ...said, section: 'Next steps', weight: said.terms.length > 0 ? STEP_WEIGHT : 0 }
    if (said.section !== 'Next steps') return said
    const lapsed =
      said.turn < lapsedBefore && said.speaker === 'agent' && !PUT_OFF.test(said.text) && !todos.includes(said)
    return !steps.has(said) || lapsed || wasDone(said, all.slice(at + 1), todos.includes(said)) || isMoot(said, all)
      ? []
      : said
  })
  return [...kept, ...open]
}
