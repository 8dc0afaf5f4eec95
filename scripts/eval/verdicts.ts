/** The decisions and titles that were judged, as the scorers see them. */
import type { Weights } from '../../src/distill/offline/classifier/classify.ts'
import { decisionFeaturesIn } from '../../src/distill/offline/decision-features.ts'
import { readingOf } from '../../src/distill/offline/reading.ts'
import type { Thought } from '../../src/distill/offline/thoughts.ts'
import { titleCandidates } from '../../src/distill/offline/title/title.ts'
import { uniqueBy } from '../../src/util/collections.ts'
import type { Judged } from './fit-scorer.ts'
import { hashOf, type Source } from './labels.ts'
import { rootsOf } from './mirror.ts'

const DECISION_WORTHS: Record<string, number> = { G: 1, H: 0.5, B: 0 }
const TITLE_WORTHS: Record<string, number> = { T: 1, U: 0 }
/** What a sentence's role says of its worth as a decision: about the mean verdict on those that have both. */
const ROLE_WORTHS: Record<string, number> = { D: 0.8, M: 0.2 }

const worthsIn = (labels: readonly string[], worthOf: (letter: string) => number | undefined) =>
  new Map(
    labels.flatMap((label) => {
      const worth = worthOf(label.charAt(0))
      return worth === undefined ? [] : [[label.slice(1, 7), worth] as const]
    }),
  )

export const decisionVerdicts = ({ verdicts }: Source): Map<string, number> =>
  worthsIn(verdicts, (letter) => DECISION_WORTHS[letter])
export const titleVerdicts = ({ verdicts }: Source): Map<string, number> =>
  worthsIn(verdicts, (letter) => TITLE_WORTHS[letter])

export const hashOfThought = ({ source, opening }: Thought): string => hashOf({ source, text: opening })

export function judgedIn(source: Source, weights: Weights): { decisions: Judged[]; titles: Judged[] } {
  const { team, conversation } = source
  const reading = readingOf(conversation, rootsOf(conversation), weights)
  const featuresOf = decisionFeaturesIn(reading)
  const [byVerdict, byRole] = [decisionVerdicts(source), worthsIn(source.labels, (letter) => ROLE_WORTHS[letter] ?? 0)]
  // A commit's line under Context only repeats its subject.
  const said = reading.statements.filter(
    ({ section, thought }) => section !== 'Context' || thought?.source !== 'subject',
  )
  const decisions = uniqueBy(said, ({ text }) => text).flatMap((statement) => {
    const { thought } = statement
    if (!thought) return []
    const hash = hashOfThought(thought)
    const [verdict, role] = [byVerdict.get(hash), byRole.get(hash)]
    const worth = verdict !== undefined && role !== undefined ? (2 * verdict + role) / 3 : (verdict ?? role)
    return worth === undefined ? [] : { team, worth, features: featuresOf(statement, thought) }
  })
  const ofTitles = titleVerdicts(source)
  const titles = (ofTitles.size > 0 ? titleCandidates(reading) : []).flatMap(({ offer, features }) => {
    const worth = ofTitles.get(hashOf(offer.candidate))
    return worth === undefined ? [] : { team, worth, features }
  })
  return { decisions, titles }
}
