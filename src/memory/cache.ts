import { rmSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import { readBytes, writeAtomically } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { localPath } from './local.ts'

// The cache only saves time, so failing to read or write it is never an error.

const CHECKSUM_LENGTH = 8
const checksumOf = (body: string | Buffer) => crc32(body).toString(16).padStart(CHECKSUM_LENGTH, '0')

/** What `writeChecked` left at the path, or undefined if that is missing or damaged. */
export function readChecked<Value>(path: string): Value | undefined {
  try {
    const bytes = readBytes(path)
    const body = bytes?.subarray(CHECKSUM_LENGTH)
    if (!bytes || !body || bytes.toString('latin1', 0, CHECKSUM_LENGTH) !== checksumOf(body)) return undefined
    return JSON.parse(body.toString()) as Value
  } catch {
    return undefined
  }
}

export function writeChecked(path: string, value: unknown): void {
  const body = JSON.stringify(value)
  try {
    writeAtomically(path, checksumOf(body) + body)
  } catch {}
}

/** A name ends in a version, raised whenever the value's shape changes. */
export const readCache = <Value>(repo: Repo, name: string): Value | undefined =>
  readChecked<Value>(localPath(repo, 'cache', name))

export const writeCache = (repo: Repo, name: string, value: unknown): void =>
  writeChecked(localPath(repo, 'cache', name), value)

export function clearCache(repo: Repo): void {
  rmSync(localPath(repo, 'cache'), { recursive: true, force: true })
}
