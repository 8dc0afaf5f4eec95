/** Which decisions are sure enough for the log and the notes. */
import { givesReason } from './reason.ts'
import { LEANS_BACK } from './sentences.ts'
import type { Statement } from './statement.ts'
import { shareIn, termsOf } from './terms.ts'
import type { Thought } from './thoughts.ts'

export const CONFIDENT = 0.66

/** A change told in fewer terms than this does not name its subject. */
const LEAST_TERMS = 5
/** How many of the latest decisions are compared with each other, which keeps the work bounded. */
const MAX_COMPARED = 200

/** "Uses a cache", "All now retry" and "Return null instead" leave out what they are about, and a line's number soon means nothing. */
const LACKS_SUBJECT =
  /^(?:(?:now )?(?:uses|\w+ly \w+s)|now \w+s|(?:all|each) (?:\w+ )?(?:now|uses?)|(?:all|each) \d|\w+(?:ed)? (?:this|that|it|them|with|to)|I['’](?:m|ll|ve)|I (?:did not|also)|you)\b|\binstead\.(?: |$)|\blines? \d|\w:\d+\b/i

export function confidenceIn({ text, odds, source }: Thought): number {
  if (LEANS_BACK.test(text) || source === 'compaction') return 0
  const isTalk = source === 'answer' || source === 'betweenTools'
  if (odds.declaration > (isTalk ? 0.55 : 0.3)) return odds.declaration + odds.decision + odds.choice
  // Where no code changed, only an outright "We will use X" tells a decision from a proposal or a review's finding.
  if (isTalk) return 0
  const [sentence = ''] = text.split('. Why: ')
  if (source !== 'pick' && (termsOf(sentence).length < LEAST_TERMS || LACKS_SUBJECT.test(sentence))) return 0
  return odds.declaration + odds.decision + (givesReason(text) ? 0.65 : 0.4) * odds.choice
}

const overlapOf = (one: Statement, other: Statement) =>
  Math.max(shareIn(one.terms, other.terms), shareIn(other.terms, one.terms))

/**
 * A commit's subject, its body and the closing report often tell one decision three times. The surest telling stays,
 * and one that may be another telling stays out of the log. Two declarations are seldom the same one.
 */
export function withoutRetellings(statements: readonly Statement[]): Statement[] {
  const decisions = statements.filter(({ section }) => section === 'Decisions').slice(-MAX_COMPARED)
  const kept: Statement[] = []
  const overlaps = new Map<Statement, number>()
  for (const said of decisions.sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0))) {
    const rivals = kept.filter((other) => Math.abs(other.turn - said.turn) <= 4 && said.terms.length > 3)
    overlaps.set(said, Math.max(0, ...rivals.map((other) => overlapOf(said, other))))
    kept.push(said)
  }
  return statements.flatMap((said) => {
    const overlap = overlaps.get(said) ?? 0
    return overlap >= 0.7 ? [] : overlap >= 0.34 ? { ...said, confidence: 0 } : said
  })
}
