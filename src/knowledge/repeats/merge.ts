import { groupBy } from '../../util/collections.ts'
import { compareText } from '../../util/text.ts'
import { type StoredItem, sectionOf } from '../items.ts'
import { type Standing, stillHolds } from '../standing/standing.ts'
import { groupRepeats } from './group.ts'
import { pointOf } from './point.ts'

type Judged = StoredItem & Standing

const isUnmerged = ({ state }: Standing) => state === 'on-branch' || state === 'elsewhere'

const bestFirst = (a: Judged, b: Judged) =>
  Number(stillHolds(b)) - Number(stillHolds(a)) ||
  Number(a.inferred) - Number(b.inferred) ||
  Number(isUnmerged(a)) - Number(isUnmerged(b)) ||
  Number(Boolean(a.repeatOf)) - Number(Boolean(b.repeatOf)) ||
  compareText(b.time, a.time)

/** The places of the items that say the same, letter for letter or, at more cost, by their words. */
function alike(items: readonly Judged[], byWords: boolean): { at: number }[][] {
  const holding = items.flatMap((item, at) => (stillHolds(item) ? { ...item, at, section: sectionOf(item) } : []))
  if (byWords) return groupRepeats(holding.map((item) => ({ ...item, point: pointOf(item) })))
  return [...groupBy(holding, ({ section, text }) => `${section} ${text}`).values()].filter(({ length }) => length > 1)
}

/**
 * The best of each point, in the place of its first mention. Pure.
 * `byWords` is for items that the table of repeats may lack, and whose `repeatOf` therefore tells too little.
 */
export function mergeRepeats<Each extends Judged>(items: readonly Each[], byWords: boolean): Each[] {
  const pointIds = items.map(({ id, repeatOf }) => repeatOf ?? id)
  for (const group of alike(items, byWords)) {
    const joined = new Set(group.map(({ at }) => pointIds[at]))
    const [first = ''] = joined
    for (const [at, id] of pointIds.entries()) if (joined.has(id)) pointIds[at] = first
  }
  const points = new Map<string | undefined, Each[]>()
  for (const [at, item] of items.entries()) points.set(pointIds[at], [...(points.get(pointIds[at]) ?? []), item])
  return [...points.values()].flatMap((same) => {
    const [best] = same.toSorted(bestFirst)
    if (!best) return []
    const ids = same.flatMap(({ id, repeatOf, repeats = [] }) => [id, repeatOf ?? id, ...repeats])
    const repeats = [...new Set(ids)].filter((id) => id !== best.id)
    return repeats.length > 0 ? { ...best, repeatOf: undefined, repeats } : best
  })
}
