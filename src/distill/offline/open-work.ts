/** What is left to do, and only that. */
import type { Turn } from '../../turn.ts'
import { ACCOMPLISHED } from './cues/claims.ts'
import { CHORE, ERRAND, OFFER, RULE } from './cues/requests.ts'
import { CHOOSES, DECIDED } from './cues/sections.ts'
import { read } from './reading.ts'
import { capitalised, isQuestion, withoutFiller } from './sentences.ts'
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

function wasDone(step: Statement, later: readonly Statement[], isTodo: boolean): boolean {
  const terms = step.terms.filter((term) => !STEP_WORDS.includes(term))
  return later.some(
    (said) =>
      said.speaker === 'agent' &&
      (said.turn > step.turn || isTodo || step.speaker === 'user' || said.section === 'Context') &&
      (said.section === 'Progress' || said.section === 'Context') &&
      shareIn(terms, said.terms) >= 0.6 &&
      (said.text.startsWith('Commit') || ACCOMPLISHED.test(said.text)) &&
      !/\bnot\b|n't\b/.test(said.text),
  )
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
  return { unanswered: !reply && !last.entries.some(({ kind }) => kind === 'edit' || kind === 'commit'), open }
}

/** Adds open todos and the session's loose end to Next steps, and takes out the steps that were then done. */
export function withOpenWork(statements: readonly Statement[], turns: readonly Turn[], clean: Clean): Statement[] {
  const last = turns.at(-1)
  if (!last) return []
  const { unanswered, open } = ending(last, clean)
  const lapsedBefore =
    turns.filter(({ entries }) => entries.some(({ kind }) => kind === 'edit' || kind === 'commit')).at(-LAPSES_AFTER)
      ?.number ?? 0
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
    return !steps.has(said) || lapsed || wasDone(said, all.slice(at + 1), todos.includes(said)) ? [] : said
  })
  return [...kept, ...open]
}
