import { isLesson } from '../index/entry.ts'
import type { Found, Source } from './sources.ts'
import { foundIn, weightOf } from './weigh.ts'

/**
 * Items that are told on their own words, whatever their session was about. Ignoring a record, a decision or a dead end
 * costs most, and the histories that the signs' weights were fitted to have no records and few dead ends.
 */

/** One rare word is enough for a record or a warning if it is this much of the prompt. */
const OF_SHORT_PROMPT = { share: 0.35, evidence: 0.5 }
/** Otherwise it needs this, and more for each unit of the prompt up to a limit, since a long one shares more by chance. */
const OF_RECORD = { evidence: 1.25, byChance: 0.06, maxByChance: 0.35 }
/** Any finding is told for a rare name that is much of a first prompt. In a later one it is mostly a name from the session's own work. */
const OF_NAME = { share: 0.4, weight: 0.6 }
/** At any prompt, two words that are this much of it are enough for a lesson, and for a finding if one is a name. */
const OF_TWO_WORDS = { share: 0.7, weight: 0.3 }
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
  const ofShortPrompt = Math.max(OF_SHORT_PROMPT.share * total, isAsked ? 0 : OF_SHORT_PROMPT.evidence)
  const ofAnyPrompt = OF_RECORD.evidence + Math.min(OF_RECORD.maxByChance, OF_RECORD.byChance * total)
  const enough = Math.min(ofShortPrompt, ofAnyPrompt)
  function isPlain({ source, match: { item, substance, warning, evidence, shared } }: Found): boolean {
    if (evidence < RUNNER_UP * strongest) return false
    const isEnough = evidence >= enough
    if ('record' in source.entry) return isEnough
    if (isEnough && warning && weightOf(foundIn(warning, shared)) >= OF_SHORT_PROMPT.evidence) return true
    const name = substance > 0 && shared.find(({ isName, weight }) => isName && weight >= OF_NAME.weight)
    if (name && !isUnderWay && name.weight >= OF_NAME.share * total) return true
    const words = new Set(shared.flatMap(({ typed, weight }) => (weight >= OF_TWO_WORDS.weight ? typed : [])))
    return Boolean(name || isLesson(item)) && words.size > 1 && weightOf(shared) >= OF_TWO_WORDS.share * total
  }
  return all.filter(isPlain).sort((a, b) => urgencyOf(b) - urgencyOf(a) || a.source.ageInDays - b.source.ageInDays)
}
