import { type CacheEntry, DamagedCache } from '../../memory/cache-encoding.ts'
import type { Part } from '../../search/segmented.ts'
import { type Entry, type Posting, type Postings, type RecallIndex, SEGMENT_KEY, type SegmentHead } from './entry.ts'
import { valueIn } from './lookup.ts'
import { MAX_LISTED } from './postings.ts'

/** The segments of the recall index, read as one. */

export type Segment = CacheEntry<SegmentHead>

export function required<Value>(segment: Segment, key: string): Value {
  const value = valueIn<Value>(segment, key)
  if (value === undefined) throw new DamagedCache()
  return value
}

/** An entry's number is its segment's number times this, and its own number there. */
const SEGMENT_SPAN = 2 ** 24

function postingsIn({ segment, struck }: Part<Segment>, partNumber: number): (key: string) => Postings {
  let unitOfEntry: number[] | undefined
  function isLive([number]: Posting): boolean {
    unitOfEntry ??= required<number[]>(segment, SEGMENT_KEY.unitOfEntry)
    return !struck.includes(unitOfEntry[number] ?? 0)
  }
  return (key) => {
    const { count, listed } = valueIn<Postings>(segment, key) ?? { count: 0, listed: [] }
    const live = struck.length > 0 ? listed.filter(isLive) : listed
    if (partNumber > 0) for (const posting of live) posting[0] += partNumber * SEGMENT_SPAN
    return { count: count - listed.length + live.length, listed: live }
  }
}

const sizeOf = ({ segment, struck }: Part<Segment>) => segment.head.size - struck.length

export function joined(parts: readonly Part<Segment>[]): RecallIndex {
  const newestFirst = parts.toSorted((a, b) => b.segment.head.newest - a.segment.head.newest)
  const readers = newestFirst.map((part, number) => ({ size: sizeOf(part), read: postingsIn(part, number) }))
  const size = readers.reduce((sum, each) => sum + each.size, 0)
  return {
    size,
    newest: newestFirst[0]?.segment.head.newest ?? 0,
    postings(key) {
      let [count, searched] = [0, 0]
      let listed: Posting[] = []
      for (const reader of readers) {
        // Older segments would only confirm that the key is common.
        if (listed.length >= MAX_LISTED) return { count: Math.round((count * size) / searched), listed }
        const found = reader.read(key)
        count += found.count
        searched += reader.size
        listed = listed.concat(found.listed)
      }
      return { count, listed }
    },
    entry(number) {
      const part = newestFirst[Math.floor(number / SEGMENT_SPAN)]
      if (!part) throw new DamagedCache()
      return required<Entry>(part.segment, SEGMENT_KEY.entry(number % SEGMENT_SPAN))
    },
  }
}
