import { readFileSync, rmSync, statSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import type { Repo } from '../git/repo.ts'
import { listFolder, writeAtomically, writtenAt } from '../util/files.ts'
import { parseJson } from '../util/text.ts'
import { localPath } from './local.ts'

/**
 * A cached file is a checksum and a line of JSON, its head. Parts may follow: their count, where each ends, and
 * their bytes, so that a reader parses only those that it needs.
 * The cache only saves time, so failing to read or write it is never an error.
 */

export interface CacheEntry<Head> {
  head: Head
  partCount: number
  bytes(part: number): Buffer
  json<Value>(part: number): Value
}

type Part = string | Buffer

const CHECKSUM_LENGTH = 8
const WIDTH = Uint32Array.BYTES_PER_ELEMENT

const checksumOf = (body: Buffer) => crc32(body).toString(16).padStart(CHECKSUM_LENGTH, '0')

function encode(head: unknown, parts: readonly Part[]): Buffer {
  if (parts.length === 0) return Buffer.from(JSON.stringify(head))
  const bodies = parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part))
  const numbers = Buffer.alloc(WIDTH * (1 + parts.length))
  numbers.writeUInt32LE(parts.length)
  let end = 0
  for (const [at, { length }] of bodies.entries()) {
    end += length
    numbers.writeUInt32LE(end, WIDTH * (1 + at))
  }
  return Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), numbers, ...bodies])
}

const headEnd = (body: Buffer) => {
  const lineEnd = body.indexOf('\n')
  return lineEnd < 0 ? body.length : lineEnd
}

function entryOf<Head>(head: Head, body: Buffer): CacheEntry<Head> {
  const numbersAt = headEnd(body) + 1
  const partCount = numbersAt < body.length ? body.readUInt32LE(numbersAt) : 0
  const partsAt = numbersAt + WIDTH * (1 + partCount)
  const startOf = (part: number) => partsAt + (part === 0 ? 0 : body.readUInt32LE(numbersAt + WIDTH * part))
  return {
    head,
    partCount,
    bytes: (part) => body.subarray(startOf(part), startOf(part + 1)),
    json: (part) => JSON.parse(body.toString('utf8', startOf(part), startOf(part + 1))),
  }
}

/** Undefined if the file is missing or damaged. */
function readEntry<Head>(path: string): CacheEntry<Head> | undefined {
  try {
    const bytes = readFileSync(path)
    const body = bytes.subarray(CHECKSUM_LENGTH)
    if (bytes.toString('latin1', 0, CHECKSUM_LENGTH) !== checksumOf(body)) return undefined
    const head = parseJson(body.toString('utf8', 0, headEnd(body)))
    return head === undefined ? undefined : entryOf(head as Head, body)
  } catch {
    return undefined
  }
}

function writeBody(path: string, body: Buffer): void {
  try {
    writeAtomically(path, Buffer.concat([Buffer.from(checksumOf(body)), body]))
  } catch {}
}

/** What `writeChecked` left at the path, or undefined if that is missing or damaged. */
export const readChecked = <Value>(path: string): Value | undefined => readEntry<Value>(path)?.head
export const writeChecked = (path: string, value: unknown): void => writeBody(path, encode(value, []))

/** A name ends in a version, raised whenever the value's shape changes. */
const cachePath = (repo: Repo, name: string) => localPath(repo, 'cache', name)

export const readCache = <Value>(repo: Repo, name: string): Value | undefined => readChecked(cachePath(repo, name))
export const writeCache = (repo: Repo, name: string, value: unknown): void => writeChecked(cachePath(repo, name), value)

export const readCacheEntry = <Head>(repo: Repo, name: string): CacheEntry<Head> | undefined =>
  readEntry(cachePath(repo, name))

/** Undefined if there is no such file. */
export function cacheBytes(repo: Repo, name: string): number | undefined {
  try {
    return statSync(cachePath(repo, name)).size
  } catch {
    return undefined
  }
}

export const unsavedEntry = <Head>(head: Head, parts: readonly Part[]): CacheEntry<Head> =>
  entryOf(head, encode(head, parts))

/** Returns the entry even where it could not be written. */
export function writeCacheEntry<Head>(repo: Repo, name: string, head: Head, parts: readonly Part[]): CacheEntry<Head> {
  const body = encode(head, parts)
  writeBody(cachePath(repo, name), body)
  return entryOf(head, body)
}

export function clearCache(repo: Repo): void {
  rmSync(localPath(repo, 'cache'), { recursive: true, force: true })
}

const STALE_AFTER_MS = 14 * 24 * 60 * 60_000

/** What is in use is written again as the memory grows, so what has lain still is most likely an older release's. */
export function removeStaleCache(repo: Repo): void {
  try {
    for (const name of listFolder(localPath(repo, 'cache'))) {
      const path = cachePath(repo, name)
      if (Date.now() - (writtenAt(path) ?? 0) > STALE_AFTER_MS) rmSync(path, { recursive: true, force: true })
    }
  } catch {}
}
