import { readFileSync, rmSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import type { Repo } from '../git/repo.ts'
import { writeAtomically } from '../util/files.ts'
import { parseJson } from '../util/text.ts'
import { localPath } from './local.ts'

// The cache only saves time, so failing to read or write it is never an error.

const CHECKSUM_LENGTH = 8
const checksumOf = (body: Buffer) => crc32(body).toString(16).padStart(CHECKSUM_LENGTH, '0')

/** Undefined if the file is missing or damaged. */
function readVerified(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path)
    const body = bytes.subarray(CHECKSUM_LENGTH)
    return body.length > 0 && bytes.toString('latin1', 0, CHECKSUM_LENGTH) === checksumOf(body) ? body : undefined
  } catch {
    return undefined
  }
}

function writeVerifiable(path: string, body: Buffer): void {
  try {
    writeAtomically(path, Buffer.concat([Buffer.from(checksumOf(body)), body]))
  } catch {}
}

/** What `writeChecked` left at the path, or undefined if that is missing or damaged. */
export function readChecked<Value>(path: string): Value | undefined {
  const body = readVerified(path)
  return body && (parseJson(body.toString()) as Value | undefined)
}

export const writeChecked = (path: string, value: unknown): void =>
  writeVerifiable(path, Buffer.from(JSON.stringify(value)))

/** A name ends in a version, raised whenever the value's shape changes. */
const cachePath = (repo: Repo, name: string) => localPath(repo, 'cache', name)

export const readCache = <Value>(repo: Repo, name: string): Value | undefined => readChecked(cachePath(repo, name))
export const writeCache = (repo: Repo, name: string, value: unknown): void => writeChecked(cachePath(repo, name), value)

export const readCacheBytes = (repo: Repo, name: string): Buffer | undefined => readVerified(cachePath(repo, name))
export const writeCacheBytes = (repo: Repo, name: string, bytes: Buffer): void =>
  writeVerifiable(cachePath(repo, name), bytes)

export function clearCache(repo: Repo): void {
  rmSync(localPath(repo, 'cache'), { recursive: true, force: true })
}
