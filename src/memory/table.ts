import { writtenAt } from '../util/files.ts'
import { addWarning, warningsDuring } from '../util/warnings.ts'
import { cacheBytes, writeCacheFile } from './cache.ts'
import { encodeEntry, entryIn } from './cache-encoding.ts'
import { type KeyedRows, type KeysOf, partsOfRows, rowsOfEntry } from './keyed-rows.ts'
import { localPath } from './local.ts'
import { isSlowToRead } from './projection.ts'
import { MAX_QUICK_BYTES, peekRows, readRows, type SavedRows } from './saved-rows.ts'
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

function build<Row>(memory: Snapshot, { name, rowsOf, keysOf = noKeys }: TableSpec<Row>): SavedRows<Head, Row> {
  let rows: Row[] = []
  const warnings = warningsDuring(() => {
    rows = rowsOf(memory)
  })
  const head = { tip: memory.tip, warnings }
  const file = encodeEntry(head, partsOfRows(rows, keysOf))
  // Reading a repository that has no memory leaves no file in it.
  if (memory.tip) writeCacheFile(memory.repo, cacheName(name), file)
  return { head, rows: rowsOfEntry(entryIn(file), keysOf) }
}

/** When it was last built, in milliseconds, or 0. */
export const tableBuiltAt = ({ repo }: Snapshot, name: string): number =>
  writtenAt(localPath(repo, 'cache', cacheName(name))) ?? 0

function readSaved<Row>({ repo }: Snapshot, { name, keysOf = noKeys }: TableSpec<Row>, mayLag: boolean) {
  const isLarge = mayLag && (cacheBytes(repo, cacheName(name)) ?? 0) > MAX_QUICK_BYTES
  return (isLarge ? peekRows : readRows)<Head, Row>(repo, cacheName(name), keysOf)
}

const NO_TABLE: SavedRows<Head, never> = {
  head: { tip: undefined, warnings: [] },
  rows: { size: 0, find: () => [], [Symbol.iterator]: () => [].values() },
}

/**
 * A table that is built whole for each tip. `lagsWith` names the projection that it is made from. If that is large, the
 * table is given as the worker last left it, so that a reader who can do without the newest rows never waits for it.
 */
export function readTable<Row>(memory: Snapshot, source: TableSpec<Row>, lagsWith?: string): Table<Row> {
  const cached = readSaved(memory, source, lagsWith !== undefined)
  const isFresh = cached !== undefined && cached.head.tip === memory.tip
  const lags = !isFresh && lagsWith !== undefined && isSlowToRead(memory, lagsWith)
  const { head, rows } = isFresh || lags ? (cached ?? NO_TABLE) : build(memory, source)
  for (const warning of head.warnings) addWarning(warning)
  return { ...rows, lags, tip: head.tip }
}
