import { CONFIDENT, isDeclared } from './confidence.ts'
import type { Statement } from './statement.ts'
import { isExact, shareIn } from './terms.ts'

/** How many of the latest decisions are compared with each other, which keeps the work bounded. */
const MAX_COMPARED = 200
/** How many turns apart two tellings are looked for. A change that would be logged is compared with all. */
const NEAR = 4
/** The overlaps from which two decisions may be the same one, and are. */
const ALIKE = 0.34
const SAME = 0.7

/** Two tellings of one point share their words, and in one turn a name or two words are enough. */
function overlapOf(one: Statement, other: Statement): number {
  const overlap = Math.max(shareIn(one.terms, other.terms), shareIn(other.terms, one.terms))
  const isRetold = one.turn === other.turn && one.thought?.source !== other.thought?.source
  const shared = isRetold ? one.terms.filter((term) => other.terms.includes(term)) : []
  return shared.length > 1 || shared.some(isExact) ? Math.max(overlap, ALIKE) : overlap
}

/**
 * A commit's subject, its body and the closing report often tell one decision three times. The surest telling stays,
 * and one that may be another telling stays out of the log. Two declarations are seldom the same one.
 */
export function withoutRetellings(statements: readonly Statement[]): Statement[] {
  const decisions = statements.filter(({ section }) => section === 'Decisions').slice(-MAX_COMPARED)
  const kept: Statement[] = []
  const overlaps = new Map<Statement, number>()
  for (const said of decisions.sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0))) {
    const reach = said.thought && !isDeclared(said.thought) && (said.confidence ?? 0) >= CONFIDENT ? Infinity : NEAR
    const rivals = kept.filter((other) => Math.abs(other.turn - said.turn) <= reach && said.terms.length > 3)
    overlaps.set(said, Math.max(0, ...rivals.map((other) => overlapOf(said, other))))
    kept.push(said)
  }
  return statements.flatMap((said) => {
    const overlap = overlaps.get(said) ?? 0
    return overlap >= SAME ? [] : overlap >= ALIKE ? { ...said, confidence: 0 } : said
  })
}
