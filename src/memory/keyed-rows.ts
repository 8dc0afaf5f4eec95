import { crc32 } from 'node:zlib'
import type { CacheEntry } from './cache.ts'

/** Rows as the parts of a cached file, in order and by key. Only those that are asked for are parsed. */
export interface KeyedRows<Row> extends Iterable<Row> {
  size: number
  /** The rows that have this key, in order. */
  find(key: string): Row[]
}

export type KeysOf<Row> = (row: Row) => string[]

/** A key's 32-bit hash times this, plus its row's number, is exact as a double and sorts by the hash. */
const ROW_SPAN = 2 ** 21

/** The rows, and then one sorted column of numbers that holds all their keys. */
export function partsOfRows<Row>(rows: readonly Row[], keysOf: KeysOf<Row>): (string | Buffer)[] {
  const keys: number[] = []
  for (const [at, row] of rows.entries()) for (const key of keysOf(row)) keys.push(crc32(key) * ROW_SPAN + at)
  return [...rows.map((row) => JSON.stringify(row)), Buffer.from(Float64Array.from(keys).sort().buffer)]
}

/** The place of the first number in the column that is at least this one. */
function firstFrom(column: Float64Array, least: number): number {
  let [low, high] = [0, column.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((column[middle] ?? 0) < least) low = middle + 1
    else high = middle
  }
  return low
}

export function rowsOfEntry<Row>(entry: CacheEntry<unknown>, keysOf: KeysOf<Row>): KeyedRows<Row> {
  const size = entry.partCount - 1
  const parsed = new Map<number, Row>()
  let column: Float64Array | undefined
  function rowAt(at: number): Row {
    const row = parsed.get(at) ?? entry.json<Row>(at)
    parsed.set(at, row)
    return row
  }
  return {
    size,
    *[Symbol.iterator]() {
      for (let at = 0; at < size; at++) yield rowAt(at)
    },
    find(key) {
      // The copy aligns the bytes.
      column ??= new Float64Array(new Uint8Array(entry.bytes(size)).buffer)
      const least = crc32(key) * ROW_SPAN
      const alike = new Set(column.subarray(firstFrom(column, least), firstFrom(column, least + ROW_SPAN)))
      return [...alike].map((number) => rowAt(number - least)).filter((row) => keysOf(row).includes(key))
    },
  }
}
