import { crc32 } from 'node:zlib'
import { parseJson } from '../util/text.ts'

/**
 * A cached file is a checksum of the rest and a line of JSON, its head. Parts may follow: their count, the end and the
 * checksum of each, and their bytes. So a reader parses only the parts that it needs, and need not read the others.
 */

export interface CacheEntry<Head> {
  head: Head
  partCount: number
  bytes(part: number): Buffer
  json<Value>(part: number): Value
}

export type Part = string | Buffer
export type Read = (offset: number, length: number) => Buffer

/** A cached file is missing, fails a checksum or was replaced while it was being read. */
export class DamagedCache extends Error {
  constructor(options?: ErrorOptions) {
    super('A file in the cache is damaged.', options)
  }
}

const CHECKSUM_LENGTH = 8
const WIDTH = Uint32Array.BYTES_PER_ELEMENT
const ROW_WIDTH = 2 * WIDTH
const USUAL_HEAD_BYTES = 512

/** It is in the checksum of a file with parts, so that one which lays them out otherwise is rebuilt and not misread. */
const LAYOUT = 2

function checksumOf(file: Buffer): string {
  const body = file.subarray(CHECKSUM_LENGTH)
  return crc32(body, body.includes('\n') ? LAYOUT : 0)
    .toString(16)
    .padStart(CHECKSUM_LENGTH, '0')
}

/** It covers the head, the count and the part's number too, so a part from elsewhere does not pass. */
const checksumOfPart = (part: Part, number: number, ofOpening: number) => crc32(part, (ofOpening + number) >>> 0)

export function encodeEntry(head: unknown, parts: readonly Part[]): Buffer {
  const line = JSON.stringify(head) + (parts.length > 0 ? '\n' : '')
  const rowsAt = CHECKSUM_LENGTH + Buffer.byteLength(line) + (parts.length > 0 ? WIDTH : 0)
  const partsAt = rowsAt + ROW_WIDTH * parts.length
  const file = Buffer.alloc(parts.reduce((size, part) => size + Buffer.byteLength(part), partsAt))
  file.write(line, CHECKSUM_LENGTH)
  if (parts.length > 0) file.writeUInt32LE(parts.length, rowsAt - WIDTH)
  const ofOpening = crc32(file.subarray(CHECKSUM_LENGTH, rowsAt))
  let end = partsAt
  for (const [at, part] of parts.entries()) {
    end += typeof part === 'string' ? file.write(part, end) : part.copy(file, end)
    file.writeUInt32LE(end, rowsAt + ROW_WIDTH * at)
    file.writeUInt32LE(checksumOfPart(part, at, ofOpening), rowsAt + ROW_WIDTH * at + WIDTH)
  }
  file.write(checksumOf(file))
  return file
}

/** The head's line and the count after it. */
function openingOf(read: Read, length: number): { opening: Buffer; lineEnd: number } {
  const bytes = read(CHECKSUM_LENGTH, length)
  const lineEnd = bytes.indexOf('\n')
  const end = lineEnd + 1 + WIDTH
  if (lineEnd >= 0 && end <= bytes.length) return { opening: bytes.subarray(0, end), lineEnd }
  return bytes.length < length ? { opening: bytes, lineEnd: bytes.length } : openingOf(read, 8 * length)
}

function entryOver<Head>(read: Read, checksParts: boolean): CacheEntry<Head> {
  const { opening, lineEnd } = openingOf(read, USUAL_HEAD_BYTES)
  const head = parseJson(opening.toString('utf8', 0, lineEnd)) as Head | undefined
  if (head === undefined) throw new DamagedCache()
  const partCount = lineEnd < opening.length ? opening.readUInt32LE(lineEnd + 1) : 0
  const rowsAt = CHECKSUM_LENGTH + opening.length
  const ofOpening = checksParts ? crc32(opening) : 0

  function bytes(part: number): Buffer {
    // A part starts where the one before it ends, so both rows are read.
    const rows = read(rowsAt + ROW_WIDTH * (part - 1), 2 * ROW_WIDTH)
    if (!(part < partCount) || rows.length < 2 * ROW_WIDTH) throw new DamagedCache()
    const start = part === 0 ? rowsAt + ROW_WIDTH * partCount : rows.readUInt32LE()
    const found = read(start, Math.max(0, rows.readUInt32LE(ROW_WIDTH) - start))
    if (checksParts && checksumOfPart(found, part, ofOpening) !== rows.readUInt32LE(ROW_WIDTH + WIDTH))
      throw new DamagedCache()
    return found
  }
  return { head, partCount, bytes, json: (part) => JSON.parse(bytes(part).toString()) }
}

/** Of bytes that `encodeEntry` has just made, or that `isIntact` has passed. */
export const entryIn = <Head>(file: Buffer): CacheEntry<Head> =>
  entryOver((offset, length) => file.subarray(offset, offset + length), false)

export const isIntact = (file: Buffer): boolean => file.toString('latin1', 0, CHECKSUM_LENGTH) === checksumOf(file)

/** Reads and checks a part when it is asked for, and throws `DamagedCache`. The first part vouches for the head. */
export function entryByParts<Head>(read: Read): CacheEntry<Head> {
  const entry = entryOver<Head>(read, true)
  entry.bytes(0)
  return entry
}
