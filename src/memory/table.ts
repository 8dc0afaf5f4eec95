import { crc32 } from 'node:zlib'
import { writtenAt } from '../util/files.ts'
import { addWarning, warningsDuring } from '../util/warnings.ts'
import { type CacheEntry, cacheBytes, readCacheEntry, unsavedEntry, writeCacheEntry } from './cache.ts'
import { localPath } from './local.ts'
import type { Snapshot } from './snapshot.ts'

/** Rows in order, cached for one tip. Only those that are asked for are parsed, so a read costs little at any size. */
export interface Table<Row> extends Iterable<Row> {
  size: number
  /** It is of an earlier tip, or empty for want of one. */
  lags: boolean
  /** The tip that it is of. */
  tip: string | undefined
  /** The rows that have this key, in order. */
  find(key: string): Row[]
}

interface TableSpec<Row> {
  /** Its name in the cache, ending in a version. */
  name: string
  /** Plain JSON. */
  rowsOf(memory: Snapshot): Row[]
  keysOf?(row: Row): string[]
}

/** The entry's parts are the rows, and then two columns of numbers: each key's hash, and each key's row. */
interface Head {
  tip: string | undefined
  warnings: string[]
}

const cacheName = (name: string) => `${name}.rows`
const packed = (numbers: readonly number[]) => Buffer.from(Uint32Array.from(numbers).buffer)
// The copy aligns the bytes.
const unpacked = (bytes: Buffer) => new Uint32Array(new Uint8Array(bytes).buffer)

function build<Row>(memory: Snapshot, { name, rowsOf, keysOf = () => [] }: TableSpec<Row>): CacheEntry<Head> {
  let rows: Row[] = []
  const warnings = warningsDuring(() => {
    rows = rowsOf(memory)
  })
  const keys = rows.flatMap((row, at) => [...new Set(keysOf(row))].map((key) => ({ hash: crc32(key), at })))
  const parts = [
    ...rows.map((row) => JSON.stringify(row)),
    packed(keys.map(({ hash }) => hash)),
    packed(keys.map(({ at }) => at)),
  ]
  const head = { tip: memory.tip, warnings }
  // Reading a repository that has no memory leaves no file in it.
  return memory.tip ? writeCacheEntry(memory.repo, cacheName(name), head, parts) : unsavedEntry(head, parts)
}

const MAX_QUICK_BYTES = 500_000
const MAX_QUICK_DAYS = 120

function isSlowToBuild(memory: Snapshot, projection: string): boolean {
  const bytes = cacheBytes(memory.repo, projection)
  return bytes === undefined ? memory.children('daily').length > MAX_QUICK_DAYS : bytes > MAX_QUICK_BYTES
}

/** When it was last built, in milliseconds, or 0. */
export const tableBuiltAt = ({ repo }: Snapshot, name: string): number =>
  writtenAt(localPath(repo, 'cache', cacheName(name))) ?? 0

const NO_ROWS = [packed([]), packed([])]

/**
 * `lagsWith` names the projection that the table is made from. If that is large, the table is given as the worker
 * last left it, so that a reader who can do without the newest rows never waits for it.
 */
export function readTable<Row>(memory: Snapshot, source: TableSpec<Row>, lagsWith?: string): Table<Row> {
  const cached = readCacheEntry<Head>(memory.repo, cacheName(source.name))
  const isFresh = cached !== undefined && cached.head.tip === memory.tip
  const lags = !isFresh && lagsWith !== undefined && isSlowToBuild(memory, lagsWith)
  const entry =
    isFresh || lags ? (cached ?? unsavedEntry<Head>({ tip: undefined, warnings: [] }, NO_ROWS)) : build(memory, source)
  for (const warning of entry.head.warnings) addWarning(warning)

  const size = entry.partCount - 2
  const hashes = unpacked(entry.bytes(size))
  const keyRows = unpacked(entry.bytes(size + 1))
  return {
    size,
    lags,
    tip: entry.head.tip,
    *[Symbol.iterator]() {
      for (let at = 0; at < size; at++) yield entry.json<Row>(at)
    },
    find(key) {
      const hash = crc32(key)
      const found = new Set<number>()
      for (let at = hashes.indexOf(hash); at >= 0; at = hashes.indexOf(hash, at + 1)) found.add(keyRows[at] ?? 0)
      return [...found].map(entry.json<Row>).filter((row) => source.keysOf?.(row).includes(key))
    },
  }
}
