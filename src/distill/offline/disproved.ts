/** A guess is never kept as a fact. Once disproved, it is at most a dead end. */
import { adoptedIn, stanceOf, within } from './stance.ts'
import { type Statement, statement } from './statement.ts'
import { shareIn, termsOf } from './terms.ts'

/** Opens the dead end that is made of a remedy which the user said did not help. */
export const FAILED_REMEDY = 'Did not solve it: '

/** How many statements back a correction is looked for, which keeps the work linear. */
const REACH = 60

/** In a longer sentence, "still fails" or "is fine" is part of a description and not a verdict. */
const SHORT_VERDICT = 80

const GUESS =
  /\b(?:i (?:think|suspect|bet|guess|believe|assume|wonder)|my (?:guess|hunch|theory)|hypothesis|probably|possibly|perhaps|maybe|likely|might|may be|could be|(?:seems|appears) (?:to|like|that)|looks like)\b/i
const CORRECTION =
  /\b(?:(?:real|actual|true) (?:root )?(?:cause|problem|issue|culprit|reason|bug)(?::| is| was| seems)|(?:cause|problem|issue|culprit|bug) (?:is|was) (?:actually|really)|turn(?:s|ed) out)/i
/** The last attempt did not help. */
const NO_BETTER =
  /\b(?:(?:that|this|it)(?: still)? (?:did|does|was|is)(?: not|n['’]?t) (?:work|help|fix|it|the (?:cause|problem|issue))|that['’]s (?:not it|wrong)|still (?:fail|crash|hang|happen|broken|flak|leak|slow|the same)\w*|same error|made no difference|(?:i|that|guess|theory|hypothesis) was wrong)\b/i
/** A suspect is found innocent. */
const CLEARS =
  /\b(?:is|are|was|were|looks?|works?) (?:actually )?(?:fine|ok|correctly|innocent|unrelated|not involved)\b/i
const REPORTS_WORK = /^(?:.{0,40}: )?[A-Z][a-z]+ed /
const SUSPECT = /([^,:]{3,40}?) (?:is|are|was|were|looks?|works?) [a-z ]{2,22}(?:[.,;]|$)/

const explains = ({ section, role, text }: Statement) =>
  section === 'Progress' && (role === 'cause' || GUESS.test(text))

/** The earlier statements that rest on something which this one names and turns down. */
function refutedBy(later: Statement, earlier: () => readonly Statement[]): Statement[] {
  const cleared =
    later.section === 'Progress' &&
    later.text.length < SHORT_VERDICT &&
    CLEARS.test(later.text) &&
    SUSPECT.exec(later.text)?.[1]
  const rejects = cleared
    ? [termsOf(cleared)]
    : /^(?:Progress|Context|Next steps)$/.test(later.section)
      ? []
      : stanceOf(later).rejects
  if (rejects.length === 0) return []
  return earlier().filter((said) => {
    if (!rejects.some((terms) => within(terms, said.terms))) return false
    if (explains(said))
      return later.section !== 'Instructions' && (later.section === 'Dead ends' || said.turn >= later.turn - 1)
    if (cleared || said.turn === later.turn) return false
    return (
      said.section === 'Next steps' ||
      (said.section === 'Progress' && rejects.some((terms) => within(terms, adoptedIn(said.text))))
    )
  })
}

/** "The real cause is Y" replaces the recent explanations that say something else. */
const correctedBy = (later: Statement, earlier: () => readonly Statement[]): Statement[] =>
  CORRECTION.test(later.text)
    ? earlier().filter(
        (said) => said.turn >= later.turn - 3 && explains(said) && shareIn(later.terms, said.terms) < 0.5,
      )
    : []

/** "X is actually needed" takes back what was just said of X. */
const retractedBy = (later: Statement, earlier: () => readonly Statement[]): Statement[] =>
  later.speaker === 'agent' && /\b(?:is|are|does|do) actually\b/.test(later.text)
    ? earlier().filter(
        (said) =>
          said.section === 'Progress' &&
          said.speaker === 'agent' &&
          said.turn >= later.turn - 1 &&
          said.role !== 'done' &&
          said.role !== 'cause' &&
          shareIn(later.terms, said.terms) >= 0.4,
      )
    : []

/** "That didn't help" is about the explanation and the remedy just before it. */
const failedBy = (later: Statement, earlier: () => readonly Statement[]): Statement[] =>
  (later.speaker === 'user' || later.section === 'Dead ends' || later.text.length < SHORT_VERDICT) &&
  NO_BETTER.test(later.text)
    ? earlier().filter(
        (said) =>
          said.speaker === 'agent' &&
          said.turn >= later.turn - 1 &&
          (explains(said) || (said.section === 'Decisions' && said.turn < later.turn)),
      )
    : []

export function withoutDisproved(statements: readonly Statement[]): Statement[] {
  const wrong = new Set<Statement>()
  const failed = new Set<Statement>()
  for (const [at, later] of statements.entries()) {
    const earlier = () => statements.slice(Math.max(at - REACH, 0), at)
    for (const said of [refutedBy, correctedBy, retractedBy].flatMap((by) => by(later, earlier))) wrong.add(said)
    const attempts = failedBy(later, earlier)
    for (const said of attempts) wrong.add(said)
    const remedy = later.speaker === 'user' && attempts.at(-1)
    if (remedy) failed.add(remedy)
  }
  // Only the guess that the session ended on is kept, in its own hedged words.
  const last = statements.findLast(
    ({ speaker, section }) => speaker === 'agent' && section !== 'Context' && section !== 'Next steps',
  )
  const isOldGuess = (said: Statement) =>
    said.section === 'Progress' &&
    said !== last &&
    GUESS.test(said.text) &&
    !REPORTS_WORK.test(said.text) &&
    (said.speaker === 'agent' || said.role === 'cause')
  return statements.flatMap((said) => {
    if (failed.has(said)) return statement('Dead ends', FAILED_REMEDY + said.text, said.weight, said)
    return wrong.has(said) || isOldGuess(said) ? [] : said
  })
}
