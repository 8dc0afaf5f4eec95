import { isLesson } from '../index/entry.ts'
import type { Found, Source } from './sources.ts'
import { weightOf } from './weigh.ts'

/**
 * Items that are told on their own words, whatever their session was about. Ignoring a record, a decision or a dead end
 * costs most, and the histories that the signs' weights were fitted to have no records and few dead ends.
 */

/** One rare word is enough if it is this much of the prompt. The distiller takes many a remark for a lesson, so an inferred one needs more. */
const OF_SHORT_PROMPT = { record: 0.35, lesson: 0.5, evidence: 0.5 }
/** Otherwise a record or a dead end needs this, and more for each unit of the prompt up to a limit, since a long one shares more by chance. */
const OF_RECORD = { evidence: 1.25, byChance: 0.06, maxByChance: 0.35 }
/** Any finding is told for a rare name that is much of a first prompt. In a later one it is mostly a name from the session's own work. */
const OF_NAME = { share: 0.4, weight: 0.6 }
/** At any prompt, a name and another word are enough if the finding has this much of the prompt. */
const OF_NAME_AND_WORD = { share: 0.7, word: 0.3 }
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
  const ofShortPrompt = (kind: 'record' | 'lesson') =>
    Math.max(OF_SHORT_PROMPT[kind] * total, isAsked ? 0 : OF_SHORT_PROMPT.evidence)
  const ofAnyPrompt = OF_RECORD.evidence + Math.min(OF_RECORD.maxByChance, OF_RECORD.byChance * total)
  function isPlain({ source, match: { item, substance, evidence, shared } }: Found): boolean {
    if (evidence < RUNNER_UP * strongest) return false
    if ('record' in source.entry) return evidence >= Math.min(ofShortPrompt('record'), ofAnyPrompt)
    if (isLesson(item) && evidence >= ofShortPrompt('lesson')) return true
    if (item.section === 'Dead ends' && evidence >= ofAnyPrompt) return true
    const name = shared.find(({ isName }) => isName)
    if (!name || name.weight < OF_NAME.weight || substance === 0) return false
    if (!isUnderWay && name.weight >= OF_NAME.share * total) return true
    const hasWord = shared.some(({ typed, weight }) => typed !== name.typed && weight >= OF_NAME_AND_WORD.word)
    return hasWord && weightOf(shared) >= OF_NAME_AND_WORD.share * total
  }
  return all.filter(isPlain).sort((a, b) => urgencyOf(b) - urgencyOf(a) || a.source.ageInDays - b.source.ageInDays)
}
