import type { Repo } from '../git/repo.ts'
import { readCache, readCacheEntry, writeCache, writeCacheEntry } from '../memory/cache.ts'
import { DamagedCache } from '../memory/cache-encoding.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { documentsOf, SEARCHED_FOLDERS } from './documents.ts'
import { buildSegment, type Segment, type Shard, type Table } from './segment.ts'
import { type IndexKind, tipOfIndex, UNITS_PER_SEGMENT, withIndex } from './segmented.ts'

/** The search index. A segment is a table and its shards, so a search reads only the shards of its words. */

function whole<Value>(value: Value | undefined): Value {
  if (!value) throw new DamagedCache()
  return value
}

function open(repo: Repo, name: string): Segment {
  const shards: Shard[] = []
  return {
    table: whole(readCache<Table>(repo, `${name}/table`)),
    shard(number) {
      shards[number] ??= whole(readCacheEntry(repo, `${name}/${number}`)).bytes(0)
      return shards[number]
    },
  }
}

function save(repo: Repo, name: string, { table, shard }: Segment): void {
  for (let number = 0; number < table.shards; number++)
    writeCacheEntry(repo, `${name}/${number}`, null, [shard(number)])
  writeCache(repo, `${name}/table`, table)
}

export const SEARCH: IndexKind<Segment> = {
  name: 'search-4',
  folders: SEARCHED_FOLDERS,
  build: (units) => buildSegment([...units].map(([unit, texts]) => [unit, documentsOf(unit, texts)])),
  unitsOf: ({ table }) => table.units,
  save,
  open,
}

/** Updates the index only if there is one, so that someone who never searches pays nothing. */
export function refreshIndex(memory: Snapshot): void {
  if (tipOfIndex(memory.repo, SEARCH)) withIndex(memory, SEARCH, () => {}, UNITS_PER_SEGMENT)
}
