import { type Section, SUMMARY_BUDGET } from '../../conversation/summary.ts'
import type { Statement } from './statement.ts'
import { isExact } from './terms.ts'

/** Only this many of the most promising statements compete, so the cost of ranking does not grow with the session. */
const MAX_CONTENDERS = 300
/** In a session that says this little, even a thin remark is worth its line. */
const FEW = 20

const SECTION_FACTOR: Partial<Record<Section, number>> = { Goal: 4, 'Next steps': 1.2 }
/** What an instruction or a decision is worth for being one, however plain its words. */
const OWN_WORTH: Record<Section, number> = {
  Goal: 2,
  'Next steps': 4,
  Instructions: 3,
  Decisions: 6,
  'Dead ends': 4,
  Progress: 0,
  Context: 0,
}
/** The share of its worth that a term keeps each time it is used. */
const REUSED = 0.3
/** Each item taken from a turn makes the next from it promise this much less, which spreads items over the session. */
const CROWDING = 0.15
const RECENCY = 0.5
/** A reader pays for each line as for this many characters. */
const LINE_COST = 40

interface Contender {
  said: Statement
  /** Its worth per character, apart from its terms. */
  promise: number
  /** Its score when last worked out. Scores only fall, so this is an upper bound. */
  bound: number
}

/** A term matters if the session keeps coming back to it, and more if it is a name. */
function worthOfTerms(statements: readonly Statement[]): Map<string, number> {
  const worth = new Map<string, number>()
  for (const { terms } of statements) for (const term of terms) worth.set(term, (worth.get(term) ?? 0) + 1)
  for (const [term, count] of worth) worth.set(term, Math.min(count, 8) ** 0.4 * (isExact(term) ? 1.4 : 1))
  return worth
}

/** A doubtful decision competes like any other report. */
const ownWorthOf = ({ section, confidence = 1 }: Statement) =>
  OWN_WORTH[section] * (section === 'Decisions' ? confidence : 1)

const voiceOf = ({ turn, speaker }: Statement) => `${speaker} ${turn}`

/** It gives up at the first few misses, since most pairs share little. */
function nearlyAllIn(terms: readonly string[], others: readonly string[]): boolean {
  let spare = terms.length * 0.15 + 1e-9
  return terms.length > 0 && terms.every((term) => others.includes(term) || --spare >= 0)
}

/** A short report that a request was met is news, although it has the request's words. */
const repeats = (said: Statement, chosen: Statement) =>
  said.text === chosen.text ||
  (nearlyAllIn(said.terms, chosen.terms) &&
    (said.section === chosen.section ||
      said.text.startsWith('Plan: ') ||
      (said.section === 'Progress' && (said.speaker === chosen.speaker || said.terms.length > 3))))

/** The statements worth keeping, best first: each is the one that adds most, for its length, to those before it. */
export function ranked(statements: readonly Statement[]): Statement[] {
  const worth = worthOfTerms(statements)
  const taken = new Map<string, number>()
  function score(said: Statement, promise: number): number {
    const gain = said.terms.reduce((sum, term) => sum + (worth.get(term) ?? 0), ownWorthOf(said))
    return (promise * gain) / (1 + CROWDING * (taken.get(voiceOf(said)) ?? 0))
  }

  const leastTerms = statements.length > FEW ? 3 : 1
  const goal = statements.find(({ section }) => section === 'Goal')
  const queue = statements
    .map((said, at): Contender => {
      const recency = 1 + RECENCY * (at / statements.length) ** 2
      const promise = (said.weight * recency * (SECTION_FACTOR[said.section] ?? 1)) / (said.text.length + LINE_COST)
      return { said, promise, bound: said === goal ? Number.POSITIVE_INFINITY : score(said, promise) }
    })
    .filter(({ said }) => said.weight > 0 && (said.terms.length >= leastTerms || said.section !== 'Progress'))
    .sort((a, b) => a.bound - b.bound)
    .slice(-MAX_CONTENDERS)

  const chosen: Statement[] = []
  let size = 0
  for (let best = queue.pop(); best && size < SUMMARY_BUDGET * 1.1; best = queue.pop()) {
    const { said, promise } = best
    const bound = score(said, promise)
    if (said !== goal && bound < (queue.at(-1)?.bound ?? 0)) {
      queue.splice(queue.findLastIndex((other) => other.bound <= bound) + 1, 0, { said, promise, bound })
    } else if (!chosen.some((other) => repeats(said, other))) {
      chosen.push(said)
      size += said.text.length
      taken.set(voiceOf(said), (taken.get(voiceOf(said)) ?? 0) + 1)
      for (const term of said.terms) worth.set(term, (worth.get(term) ?? 0) * REUSED)
    }
  }
  return chosen
}
