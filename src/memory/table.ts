import { writtenAt } from '../util/files.ts'
import { addWarning, warningsDuring } from '../util/warnings.ts'
import { type CacheEntry, readCacheEntry, unsavedEntry, writeCacheEntry } from './cache.ts'
import { type KeyedRows, type KeysOf, partsOfRows, rowsOfEntry } from './keyed-rows.ts'
import { localPath } from './local.ts'
import { isSlowToRead } from './projection.ts'
import type { Snapshot } from './snapshot.ts'

/** Rows in order and by key, for one tip of the memory. A read costs little at any size. */
export interface Table<Row> extends KeyedRows<Row> {
  /** It is of an earlier tip, or empty for want of one. */
  lags: boolean
  /** The tip that it is of. */
  tip: string | undefined
}

interface TableSpec<Row> {
  /** Its name in the cache, ending in a version. */
  name: string
  /** Plain JSON. */
  rowsOf(memory: Snapshot): Row[]
  keysOf?: KeysOf<Row>
}

interface Head {
  tip: string | undefined
  warnings: string[]
}

const cacheName = (name: string) => `${name}.table`
const noKeys = () => []

function build<Row>(memory: Snapshot, { name, rowsOf, keysOf = noKeys }: TableSpec<Row>): CacheEntry<Head> {
  let rows: Row[] = []
  const warnings = warningsDuring(() => {
    rows = rowsOf(memory)
  })
  const [head, parts] = [{ tip: memory.tip, warnings }, partsOfRows(rows, keysOf)]
  // Reading a repository that has no memory leaves no file in it.
  return memory.tip ? writeCacheEntry(memory.repo, cacheName(name), head, parts) : unsavedEntry(head, parts)
}

/** When it was last built, in milliseconds, or 0. */
export const tableBuiltAt = ({ repo }: Snapshot, name: string): number =>
  writtenAt(localPath(repo, 'cache', cacheName(name))) ?? 0

/** A large table is asked for several times in one run of the worker, and its file is replaced whole. */
const lastRead = new Map<string, { path: string; writtenAt: number; entry: CacheEntry<Head> }>()
const WORTH_REMEMBERING_ROWS = 500

function readSaved(memory: Snapshot, name: string): CacheEntry<Head> | undefined {
  const file = { path: memory.repo.commonDir, writtenAt: tableBuiltAt(memory, name) }
  const known = lastRead.get(name)
  if (known?.path === file.path && known.writtenAt === file.writtenAt) return known.entry
  const entry = readCacheEntry<Head>(memory.repo, cacheName(name))
  if (entry && entry.partCount >= WORTH_REMEMBERING_ROWS) lastRead.set(name, { ...file, entry })
  return entry
}

const emptyEntry = () => unsavedEntry<Head>({ tip: undefined, warnings: [] }, partsOfRows([], noKeys))

/**
 * A table that is built whole for each tip. `lagsWith` names the projection that it is made from. If that is large, the
 * table is given as the worker last left it, so that a reader who can do without the newest rows never waits for it.
 */
export function readTable<Row>(memory: Snapshot, source: TableSpec<Row>, lagsWith?: string): Table<Row> {
  const cached = readSaved(memory, source.name)
  const isFresh = cached !== undefined && cached.head.tip === memory.tip
  const lags = !isFresh && lagsWith !== undefined && isSlowToRead(memory, lagsWith)
  const entry = isFresh || lags ? (cached ?? emptyEntry()) : build(memory, source)
  for (const warning of entry.head.warnings) addWarning(warning)
  return { ...rowsOfEntry(entry, source.keysOf ?? noKeys), lags, tip: entry.head.tip }
}
