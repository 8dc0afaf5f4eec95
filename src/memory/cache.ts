import { closeSync, fstatSync, openSync, readFileSync, readSync, rmSync, statSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import { listFolder, writeAtomically, writtenAt } from '../util/files.ts'
import {
  type CacheEntry,
  DamagedCache,
  encodeEntry,
  entryByParts,
  entryIn,
  isIntact,
  type Part,
} from './cache-encoding.ts'
import { localPath } from './local.ts'

// The cache only saves time, so failing to read or write it is never an error.

/** Undefined if the file is missing or damaged. */
function readEntry<Head>(path: string): CacheEntry<Head> | undefined {
  try {
    const file = readFileSync(path)
    return isIntact(file) ? entryIn(file) : undefined
  } catch {
    return undefined
  }
}

function writeFile(path: string, file: Buffer): void {
  try {
    writeAtomically(path, file)
  } catch {}
}

/** What `writeChecked` left at the path, or undefined if that is missing or damaged. */
export const readChecked = <Value>(path: string): Value | undefined => readEntry<Value>(path)?.head
export const writeChecked = (path: string, value: unknown): void => writeFile(path, encodeEntry(value, []))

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

/** `file` is what `encodeEntry` made. */
export const writeCacheFile = (repo: Repo, name: string, file: Buffer): void => writeFile(cachePath(repo, name), file)

/** Returns the entry even where it could not be written. */
export function writeCacheEntry<Head>(repo: Repo, name: string, head: Head, parts: readonly Part[]): CacheEntry<Head> {
  const file = encodeEntry(head, parts)
  writeCacheFile(repo, name, file)
  return entryIn(file)
}

/** A cached file whose parts are read one by one. Every read may throw `DamagedCache`. */
export interface CacheFile<Head> {
  entry(): CacheEntry<Head>
  /** Until then the file can be read even if it is deleted. The next read opens it again. */
  close(): void
}

export function openCacheFile<Head>(repo: Repo, name: string): CacheFile<Head> {
  let file: number | undefined
  let size = 0
  function read(offset: number, length: number): Buffer {
    try {
      if (file === undefined) {
        file = openSync(cachePath(repo, name), 'r')
        size = fstatSync(file).size
      }
      // A damaged offset must not have gigabytes set aside.
      const bytes = Buffer.allocUnsafe(Math.min(length, size))
      const count = readSync(file, bytes, 0, bytes.length, offset)
      return count < bytes.length ? bytes.subarray(0, count) : bytes
    } catch (cause) {
      throw new DamagedCache({ cause })
    }
  }
  return {
    entry: () => entryByParts(read),
    close() {
      if (file !== undefined) closeSync(file)
      file = undefined
    },
  }
}

export function removeCache(repo: Repo, name: string): void {
  try {
    rmSync(cachePath(repo, name))
  } catch {}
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
