import { crc32 } from 'node:zlib'
import { addWarning, warningsDuring } from '../util/warnings.ts'
import { readCacheBytes, writeCacheBytes } from './cache.ts'
import type { Snapshot } from './snapshot.ts'

/** Rows in order, cached for one tip. Only those that are asked for are parsed, so a read costs little at any size. */
export interface Table<Row> extends Iterable<Row> {
  size: number
  /** The rows that have this key, in order. */
  find(key: string): Row[]
}

interface TableSource<Row> {
  /** Its name in the cache, ending in a version. */
  name: string
  /** Plain JSON. */
  rowsOf(memory: Snapshot): Row[]
  keysOf?(row: Row): string[]
}

/** The first line. Then come columns of numbers: where each row ends, each key's hash, and each key's row. */
interface Header {
  tip: string | undefined
  warnings: string[]
  rows: number
  keys: number
}

const WIDTH = Uint32Array.BYTES_PER_ELEMENT

function encode<Row>(memory: Snapshot, { rowsOf, keysOf = () => [] }: TableSource<Row>): Buffer {
  let rows: Row[] = []
  const warnings = warningsDuring(() => {
    rows = rowsOf(memory)
  })
  const texts = rows.map((row) => JSON.stringify(row))
  const keys = rows.flatMap((row, at) => [...new Set(keysOf(row))].map((key) => [crc32(key), at] as const))
  let end = 0
  const ends = texts.map((text) => {
    end += Buffer.byteLength(text)
    return end
  })
  const header: Header = { tip: memory.tip, warnings, rows: rows.length, keys: keys.length }
  const columns = Uint32Array.from([...ends, ...keys.map(([hash]) => hash), ...keys.map(([, at]) => at)])
  return Buffer.concat([
    Buffer.from(`${JSON.stringify(header)}\n`),
    Buffer.from(columns.buffer),
    Buffer.from(texts.join('')),
  ])
}

const headerOf = (bytes: Buffer): Header => JSON.parse(bytes.toString('utf8', 0, bytes.indexOf('\n')))

function decode<Row>(bytes: Buffer, { keysOf = () => [] }: TableSource<Row>): Table<Row> {
  const { rows, keys } = headerOf(bytes)
  const columnsAt = bytes.indexOf('\n') + 1
  const textsAt = columnsAt + WIDTH * (rows + 2 * keys)
  const columns = new Uint32Array(new Uint8Array(bytes.subarray(columnsAt, textsAt)).buffer)
  const hashes = columns.subarray(rows, rows + keys)
  const rowAt = (at = 0): Row =>
    JSON.parse(bytes.toString('utf8', textsAt + (columns[at - 1] ?? 0), textsAt + (columns[at] ?? 0)))
  return {
    size: rows,
    *[Symbol.iterator]() {
      for (let at = 0; at < rows; at++) yield rowAt(at)
    },
    find(key) {
      const hash = crc32(key)
      const found = new Set<number | undefined>()
      for (let at = hashes.indexOf(hash); at >= 0; at = hashes.indexOf(hash, at + 1))
        found.add(columns[rows + keys + at])
      return [...found].map(rowAt).filter((row) => keysOf(row).includes(key))
    },
  }
}

export function readTable<Row>(memory: Snapshot, source: TableSource<Row>): Table<Row> {
  let bytes = readCacheBytes(memory.repo, source.name)
  if (!bytes || headerOf(bytes).tip !== memory.tip) {
    bytes = encode(memory, source)
    if (memory.tip) writeCacheBytes(memory.repo, source.name, bytes)
  }
  for (const warning of headerOf(bytes).warnings) addWarning(warning)
  return decode(bytes, source)
}
