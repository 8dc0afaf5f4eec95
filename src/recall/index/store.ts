import type { Repo } from '../../git/repo.ts'
import { localPath } from '../../memory/local.ts'
import { DAY_LOG, DECISION_LOG, INDEX_LOG, SESSIONS } from '../../memory/paths.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import {
  DamagedIndex,
  discardIndex,
  type IndexKind,
  indexIfNear,
  type Part,
  savedIndex,
  UNITS_PER_SEGMENT,
  withIndex,
} from '../../search/segmented.ts'
import { writeAtomically } from '../../util/files.ts'
import { segmentValues } from './build.ts'
import { type Entry, type Posting, type Postings, type RecallIndex, SEGMENT_KEY, type SegmentHead } from './entry.ts'
import { encodeLookup, type Lookup, lookupInBytes, lookupInFile } from './lookup-file.ts'

/** Search reads its hits from git. A hook has no time for that, so this index holds the items themselves. */

/** A segment has its bytes until it is saved. */
type Segment = Lookup & { bytes?: Buffer }

function required<Value>(segment: Segment, key: string): Value {
  const value = segment.get<Value>(key)
  if (value === undefined) throw new DamagedIndex()
  return value
}

const RECALL: IndexKind<Segment> = {
  name: 'recall-1',
  folders: [SESSIONS, DECISION_LOG, DAY_LOG, INDEX_LOG],
  build(units) {
    const bytes = encodeLookup(segmentValues(units))
    return { ...lookupInBytes(bytes), bytes }
  },
  unitsOf: (segment) => required(segment, SEGMENT_KEY.units),
  save(repo, name, { bytes }) {
    try {
      if (bytes) writeAtomically(localPath(repo, 'cache', name), bytes)
    } catch {} // the cache only saves time
  },
  open: (repo, name) => lookupInFile(localPath(repo, 'cache', name)),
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
    const { count, listed } = segment.get<Postings>(key) ?? { count: 0, listed: [] }
    const live = struck.length > 0 ? listed.filter(isLive) : listed
    for (const posting of live) posting[0] += partNumber * SEGMENT_SPAN
    return { count: count - listed.length + live.length, listed: live }
  }
}

function joined(parts: readonly Part<Segment>[]): RecallIndex {
  const newestFirst = parts
    .map((part) => ({ ...part, ...required<SegmentHead>(part.segment, SEGMENT_KEY.head) }))
    .sort((a, b) => b.newest - a.newest)
  const readers = newestFirst.map(postingsIn)
  return {
    size: newestFirst.reduce((sum, { size, struck }) => sum + size - struck.length, 0),
    newest: newestFirst[0]?.newest ?? 0,
    postings(key) {
      const found = readers.map((read) => read(key))
      const listed = ([] as Posting[]).concat(...found.map((each) => each.listed))
      return { count: found.reduce((sum, { count }) => sum + count, 0), listed }
    },
    entry(number) {
      const part = newestFirst[Math.floor(number / SEGMENT_SPAN)]
      if (!part) throw new DamagedIndex()
      return required<Entry>(part.segment, SEGMENT_KEY.entry(number % SEGMENT_SPAN))
    },
  }
}

type Task<Result> = (index: RecallIndex) => Result

/** Builds or updates the index first, however long that takes. */
export const withRecallIndex = <Result>(memory: Snapshot, task: Task<Result>): Result =>
  withIndex(memory, RECALL, (parts) => task(joined(parts)))

export const refreshRecallIndex = (memory: Snapshot): void => void withIndex(memory, RECALL, joined, UNITS_PER_SEGMENT)

/** The tip of the memory that the saved index is of. */
export const indexedTip = (repo: Repo): string | undefined => savedIndex(repo, RECALL)?.tip

/** For hooks. Undefined if the index is missing, far behind or damaged, which the worker then mends. */
export function tryRecallIndex<Result>(memory: Snapshot, task: Task<Result>): Result | undefined {
  const before = indexedTip(memory.repo)
  try {
    const parts = indexIfNear(memory, RECALL)
    return parts && task(joined(parts))
  } catch (error) {
    if (!(error instanceof DamagedIndex)) throw error
    // If the tip has moved, the worker only replaced a segment while it was being read.
    if (indexedTip(memory.repo) === before) discardIndex(memory.repo, RECALL)
    return undefined
  }
}
