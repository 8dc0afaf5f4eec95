import type { Repo } from '../../git/repo.ts'
import { type CacheFile, openCacheFile, writeCacheFile } from '../../memory/cache.ts'
import { encodeEntry, entryIn } from '../../memory/cache-encoding.ts'
import { DAY_LOG, DECISION_LOG, INDEX_LOG, SESSIONS } from '../../memory/paths.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { type IndexKind, tipOfIndex, tryIndex, UNITS_PER_SEGMENT, withIndex } from '../../search/segmented.ts'
import { segmentOf } from './build.ts'
import { type RecallIndex, SEGMENT_KEY, type SegmentHead } from './entry.ts'
import { joined, required, type Segment } from './joined.ts'
import { partsOfLookup } from './lookup.ts'

/** Search reads its hits from git. A hook has no time for that, so this index holds the items themselves. */

/** One that was just built has the bytes to save. */
type Stored = Segment & { file?: Buffer }

/** An entry holds its items' substance, so new weights for that need a new name. */
export const INDEX_NAME = 'recall-2'

const RECALL: Omit<IndexKind<Stored>, 'open'> = {
  name: INDEX_NAME,
  folders: [SESSIONS, DECISION_LOG, DAY_LOG, INDEX_LOG],
  build(units) {
    const { head, values } = segmentOf(units)
    const file = encodeEntry(head, partsOfLookup(values))
    return { ...entryIn(file), file }
  },
  unitsOf: (segment) => required(segment, SEGMENT_KEY.units),
  save: (repo, name, { file }) => file && writeCacheFile(repo, name, file),
}

/** The segments stay open until the task is done, so the worker may delete them meanwhile. */
function withSegmentsOpen<Result>(task: (kind: IndexKind<Stored>) => Result): Result {
  const opened: CacheFile<SegmentHead>[] = []
  function open(repo: Repo, name: string): Stored {
    const file = openCacheFile<SegmentHead>(repo, name)
    opened.push(file)
    return file.entry()
  }
  try {
    return task({ ...RECALL, open })
  } finally {
    for (const file of opened) file.close()
  }
}

type Task<Result> = (index: RecallIndex) => Result

/** Builds or updates the index first, however long that takes. */
export const withRecallIndex = <Result>(memory: Snapshot, task: Task<Result>): Result =>
  withSegmentsOpen((kind) => withIndex(memory, kind, (parts) => task(joined(parts))))

export const refreshRecallIndex = (memory: Snapshot): void =>
  withSegmentsOpen((kind) => withIndex(memory, kind, () => {}, UNITS_PER_SEGMENT))

/** For hooks. Undefined if the index cannot answer at once. */
export const tryRecallIndex = <Result>(memory: Snapshot, task: Task<Result>): Result | undefined =>
  withSegmentsOpen((kind) => tryIndex(memory, kind, (parts) => task(joined(parts))))

export const indexedTip = (repo: Repo): string | undefined => tipOfIndex(repo, RECALL)
