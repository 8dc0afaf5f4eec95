import { closeSync, openSync, readSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import { DamagedIndex } from '../../search/segmented.ts'

/**
 * JSON values by key, in a file of which a look-up reads only one bucket, so that it costs the same at any size.
 * The file is the number of buckets, where each starts and the last ends, and the buckets. A bucket is a checksum and,
 * for each key, a line break, the key, a tab and the value.
 */

export interface Lookup {
  get<Value>(key: string): Value | undefined
}

type Read = (offset: number, length: number) => Buffer

const WIDTH = Uint32Array.BYTES_PER_ELEMENT
const KEYS_PER_BUCKET = 2

const openingOf = (key: string) => `\n${JSON.stringify(key)}\t`

export function encodeLookup(values: ReadonlyMap<string, unknown>): Buffer {
  const lines = Array.from({ length: 1 + Math.floor(values.size / KEYS_PER_BUCKET) }, () => '')
  for (const [key, value] of values) lines[crc32(key) % lines.length] += openingOf(key) + JSON.stringify(value)
  const bucketsAt = WIDTH * (lines.length + 2)
  const bytes = Buffer.alloc(lines.reduce((size, line) => size + WIDTH + Buffer.byteLength(line), bucketsAt))
  bytes.writeUInt32LE(lines.length)
  let end = bucketsAt
  for (const [at, line] of lines.entries()) {
    bytes.writeUInt32LE(end, WIDTH * (at + 1))
    // The bucket's number is in its checksum, so that a damaged offset or count is noticed too.
    bytes.writeUInt32LE(crc32(line, at + lines.length), end)
    end += WIDTH + bytes.write(line, end + WIDTH)
  }
  bytes.writeUInt32LE(end, bucketsAt - WIDTH)
  return bytes
}

/** No bucket is near this size. A damaged offset must not have gigabytes read. */
const MAX_BUCKET_BYTES = 16 * 1024 * 1024

function lookupOver(read: Read): Lookup {
  let buckets: number | undefined
  function bucketOf(key: string): string {
    buckets ??= read(0, WIDTH).readUInt32LE()
    const number = crc32(key) % buckets
    const span = read(WIDTH * (number + 1), 2 * WIDTH)
    const start = span.readUInt32LE()
    const bucket = read(start, Math.min(span.readUInt32LE(WIDTH) - start, MAX_BUCKET_BYTES))
    if (bucket.readUInt32LE() !== crc32(bucket.subarray(WIDTH), number + buckets)) throw new Error('Wrong checksum.')
    return bucket.toString('utf8', WIDTH)
  }
  return {
    get(key) {
      try {
        const [, rest] = bucketOf(key).split(openingOf(key))
        return rest === undefined ? undefined : JSON.parse(rest.split('\n', 1)[0] ?? '')
      } catch (cause) {
        throw new DamagedIndex('The recall index is damaged.', { cause })
      }
    },
  }
}

export const lookupInBytes = (bytes: Buffer): Lookup =>
  lookupOver((offset, length) => bytes.subarray(offset, offset + length))

/** The file is open only during a read, since the MCP server runs for days and the worker deletes old files. */
export const lookupInFile = (path: string): Lookup =>
  lookupOver((offset, length) => {
    const file = openSync(path, 'r')
    try {
      const bytes = Buffer.allocUnsafe(length)
      return bytes.subarray(0, readSync(file, bytes, 0, length, offset))
    } finally {
      closeSync(file)
    }
  })
