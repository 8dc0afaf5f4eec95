import { pathsIn } from '../../search/terms.ts'
import { isTrunkName } from '../../util/trunks.ts'
import { type Entry, isLesson, KEY, type Postings } from './entry.ts'

/** A key that is in more entries than this is too common to choose among them, so only its newest are listed. */
export const MAX_LISTED = 120
const SATURATION = 2
const USUAL_ITEMS = 45
const LENGTH_WEIGHT = 0.5
/** Weights are stored as whole numbers, up to this. */
export const FULL_WEIGHT = 20

function keysOfPlace(entry: Entry): string[] {
  const lessons = entry.items.filter(isLesson)
  const named = lessons.flatMap(({ text }) => pathsIn(text)).map(KEY.named)
  const { branch, files } = entry
  if ('record' in entry) return [...named, ...files.map(KEY.recorded)]
  return [
    ...named,
    ...files.map(KEY.edited),
    ...(lessons.length > 0 ? files.map(KEY.lesson) : []),
    ...(branch && !isTrunkName(branch) ? [KEY.branch(branch), ...files.map(KEY.editedOnBranch)] : []),
  ]
}

/** A term weighs more the larger the share of the items that hold it, as in BM25. */
function weightsOf(entry: Entry): Map<string, number> {
  const weights = new Map<string, number>()
  for (const line of entry.terms) {
    for (const term of new Set(line.split(' '))) if (term) weights.set(term, (weights.get(term) ?? 0) + 1)
  }
  const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * entry.items.length) / USUAL_ITEMS
  for (const [term, count] of weights)
    weights.set(term, Math.ceil((FULL_WEIGHT * count) / (count + SATURATION * length)))
  for (const key of keysOfPlace(entry)) weights.set(key, FULL_WEIGHT)
  return weights
}

/** The postings of every key, for entries that are given the newest first. */
export function postingsOf(entries: readonly Entry[]): Map<string, Postings> {
  const all = new Map<string, Postings>()
  for (const [number, entry] of entries.entries()) {
    for (const [key, weight] of weightsOf(entry)) {
      const postings = all.get(key) ?? { count: 0, listed: [] }
      if (postings.count === 0) all.set(key, postings)
      if (postings.count++ < MAX_LISTED) postings.listed.push([number, weight])
    }
  }
  return all
}
