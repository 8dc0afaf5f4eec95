import { isLesson } from '../index/entry.ts'
import { type Found, isTellable, type Source } from './sources.ts'

/**
 * Items that are told on their own words, whatever their session was about. Ignoring a decision, a dead end or a record
 * costs most, and the histories that the signs' weights were fitted to have no records.
 */

/** One rare word is enough for a lesson or a record if it is this much of the prompt. */
const OF_SHORT_PROMPT = { share: 0.35, evidence: 0.5 }
/** Otherwise a record or a dead end needs this, and more for each unit of the prompt up to a limit, since a long one shares more by chance. */
const OF_RECORD = { evidence: 1.25, byChance: 0.06, maxByChance: 0.35 }
/** Any finding is told for a rare name that is most of a first prompt. In a later one it is mostly a name from the session's own work. */
const OF_NAME = { share: 0.5, weight: 0.6 }
/** The part of the strongest match of all that an item needs. */
const RUNNER_UP = 0.35
const ON_BRANCH_FACTOR = 2

const urgencyOf = ({ source, match }: Found) => match.evidence * (source.ofBranch > 0 ? ON_BRANCH_FACTOR : 1)

/** The most urgent first, and then the newest. `total` is the weight of the prompt. */
export function plainMatches(
  sources: readonly Source[],
  total: number,
  isAsked: boolean,
  isUnderWay: boolean,
): Found[] {
  const all = sources.flatMap((source) =>
    source.matches.flatMap((match) => (match.evidence > 0 ? { source, match } : [])),
  )
  const strongest = Math.max(0, ...all.map(({ match }) => match.evidence))
  const ofLesson = Math.max(OF_SHORT_PROMPT.share * total, isAsked ? 0 : OF_SHORT_PROMPT.evidence)
  const ofRecord = Math.min(ofLesson, OF_RECORD.evidence + Math.min(OF_RECORD.maxByChance, OF_RECORD.byChance * total))
  const ofName = Math.max(OF_NAME.share * total, OF_NAME.weight)
  function isPlain({ source, match: { item, evidence, shared } }: Found): boolean {
    if (evidence < RUNNER_UP * strongest) return false
    if ('record' in source.entry || item.section === 'Dead ends') return evidence >= ofRecord
    if (isLesson(item) && evidence >= ofLesson) return true
    return !isUnderWay && isTellable(item) && shared.some(({ isName, weight }) => isName && weight >= ofName)
  }
  return all.filter(isPlain).sort((a, b) => urgencyOf(b) - urgencyOf(a) || a.source.ageInDays - b.source.ageInDays)
}
