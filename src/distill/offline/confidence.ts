/** Which decisions are sure enough for the log and the notes. */
import type { Source } from './candidates.ts'
import { givesReason } from './reason.ts'
import { LEANS_BACK } from './sentences.ts'
import type { Statement } from './statement.ts'
import { isForeign, shareIn, termsOf } from './terms.ts'
import type { Thought } from './thoughts.ts'

export const CONFIDENT = 0.62

/**
 * How far a source's word for a decision is trusted. A commit's message is written to be read alone. Where no code
 * changed, only an outright "We will use X" tells a decision from a proposal or a review's finding.
 */
const TRUST: Record<Source, number> = {
  commitBody: 1,
  subject: 0.95,
  plan: 0.9,
  prompt: 0.9,
  report: 0.8,
  pick: 0.8,
  answer: 0,
  betweenTools: 0,
  compaction: 0,
}

/** A change told in fewer terms than this does not name its subject. */
const LEAST_TERMS = 5
const MAX_ANSWER = 90
/** How many of the latest decisions are compared with each other, which keeps the work bounded. */
const MAX_COMPARED = 200

/** "Uses a cache", "All now retry" and "Return null instead" leave out what they are about. */
const LACKS_SUBJECT =
  /^(?:(?:now )?(?:uses|\w+ly \w+s)|now \w+s|(?:all|each) (?:\w+ )?(?:now|uses?)|(?:all|each) \d|\w+ (?:this|that|it|them|with|to)|default is|I['’](?:ll|ve)|I (?:did not|also)|you)\b|\binstead(?:\. |\.?$)/i
/** It is about one line or one test, or it is a list of edits. */
const IS_PASSING = /\blines? \d|\w:\d+\b|(?:\b|_)tests?\b|: .*; .*; /i
/** "Low priority since it passes" has a declaration's words, but nobody declares anything in it. */
const HAS_DECLARER = /\b(?:we|I|let['’]?s)\b|^(?:the )?(?:decision:|decision is|decided|chose|going with|went with)/i
/** It tells what the agent is doing or would do. */
const IS_UNSETTLED = /^I['’](?:m (?!going with|sticking|switching)|d )/

function standsAlone(text: string, source: Source): boolean {
  const [choice = '', reason] = text.split(/\. (?:Why|Reason): /)
  if (source !== 'pick')
    return termsOf(choice).length >= LEAST_TERMS && !LACKS_SUBJECT.test(choice) && !IS_PASSING.test(choice)
  const [, answer] = choice.split(' → ')
  // An option needs its question or its reason, and a long answer is more often a reply than a choice.
  return answer === undefined ? reason !== undefined || givesReason(text) : answer.length <= MAX_ANSWER
}

export function confidenceIn({ text, odds, source }: Thought): number {
  if (termsOf(text).length === 0 || LEANS_BACK.test(text) || IS_UNSETTLED.test(text) || source === 'compaction')
    return 0
  const isDeclared = odds.declaration > (TRUST[source] === 0 ? 0.55 : 0.3)
  if (isDeclared && (HAS_DECLARER.test(text) || isForeign(text))) return odds.declaration + odds.decision + odds.choice
  if (TRUST[source] === 0 || !standsAlone(text, source)) return 0
  return TRUST[source] * (odds.declaration + odds.decision + (givesReason(text) ? 0.65 : 0.4) * odds.choice)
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
