import { crc32 } from 'node:zlib'
import type { CacheEntry } from './cache-encoding.ts'

/** Rows as the parts of a cached file, in order and by key. Only those that are asked for are parsed. */
export interface KeyedRows<Row> extends Iterable<Row> {
  size: number
  /** The rows that have this key, in order. */
  find(key: string): Row[]
}

export type KeysOf<Row> = (row: Row) => string[]

/** A key's 32-bit hash times this, plus its row's number, is exact as a double. */
const ROW_SPAN = 2 ** 21
const KEYS_PER_BUCKET = 16

/** How many rows there are, the rows, and then their keys, in buckets by hash. */
export function partsOfRows<Row>(rows: readonly Row[], keysOf: KeysOf<Row>): string[] {
  const keys: number[] = []
  for (const [at, row] of rows.entries()) for (const key of keysOf(row)) keys.push(crc32(key) * ROW_SPAN + at)
  const buckets = Array.from({ length: 1 + Math.floor(keys.length / KEYS_PER_BUCKET) }, (): number[] => [])
  for (const key of keys) buckets[Math.floor(key / ROW_SPAN) % buckets.length]?.push(key)
  return [rows.length, ...rows, ...buckets].map((part) => JSON.stringify(part))
}

export function rowsOfEntry<Row>(entry: CacheEntry<unknown>, keysOf: KeysOf<Row>): KeyedRows<Row> {
  const size = entry.json<number>(0)
  const bucketsAt = 1 + size
  const parsed = new Map<number, Row>()
  function rowAt(at: number): Row {
    const row = parsed.get(at) ?? entry.json<Row>(1 + at)
    parsed.set(at, row)
    return row
  }
  return {
    size,
    *[Symbol.iterator]() {
      for (let at = 0; at < size; at++) yield rowAt(at)
    },
    find(key) {
      const hash = crc32(key)
      const bucket = entry.json<number[]>(bucketsAt + (hash % (entry.partCount - bucketsAt)))
      const alike = new Set(bucket.filter((each) => Math.floor(each / ROW_SPAN) === hash))
      return [...alike].map((each) => rowAt(each % ROW_SPAN)).filter((row) => keysOf(row).includes(key))
    },
  }
}
