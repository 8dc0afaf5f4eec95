import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeAtomically, writtenAt } from '../util/files.ts'
import { pause } from '../util/pause.ts'
import type { Repo } from './repo.ts'

/** A git that is killed leaves its lock files, and nothing of git's removes them. These are for Baton's own refs only. */

export const LOCK_MAX_WAIT_MS = 3000
const POLL_MS = 25
/**
 * Two locks taken this close together count as one command's, since git waits only a second for
 * the lock of packed-refs.
 */
const SAME_COMMAND_MS = 1500

export const lockedAt = (repo: Repo, ref: string): number | undefined => writtenAt(join(repo.commonDir, `${ref}.lock`))

/**
 * Deleting a ref also locks packed-refs. The user's commands take that lock too, so it counts as
 * Baton's only if taken just after `since`.
 */
function packedLocksOf(repo: Repo, since: number): string[] {
  const later = (lockedAt(repo, 'packed-refs') ?? Number.NaN) - since
  return later >= 0 && later < SAME_COMMAND_MS ? ['packed-refs.new', 'packed-refs.lock'] : []
}

function remove(repo: Repo, files: readonly string[]): void {
  for (const file of files) rmSync(join(repo.commonDir, file), { force: true })
}

/** Removes a ref's lock that a killed git took at `since`, and the other locks that the same git took next. */
export function breakLock(repo: Repo, ref: string, since: number): void {
  remove(repo, [...packedLocksOf(repo, since), `logs/${ref}.lock`, `${ref}.lock`])
}

/**
 * Waits for a ref's lock to go. Git holds one only briefly, so a lock that remains is a leftover:
 * returns when it was taken.
 */
function leftoverSince(repo: Repo, ref: string): number | undefined {
  const since = lockedAt(repo, ref)
  for (let waited = 0; since !== undefined && waited < LOCK_MAX_WAIT_MS; waited += POLL_MS) {
    pause(POLL_MS)
    if (lockedAt(repo, ref) !== since) return undefined
  }
  return since
}

/** Waits for the ref's lock, and removes it if it is a leftover. Call it before git changes the ref. */
export function outwaitLock(repo: Repo, ref: string): void {
  const since = leftoverSince(repo, ref)
  if (since !== undefined) breakLock(repo, ref, since)
}

const DELETING = 'baton/deleting-ref'

/**
 * A killed deletion can leave only the lock of packed-refs behind. A marker file lets the next
 * deletion tell that the lock was Baton's.
 */
export function whileDeleting(repo: Repo, deletion: () => void): void {
  const mark = join(repo.commonDir, DELETING)
  const since = writtenAt(mark)
  const left = since === undefined ? [] : packedLocksOf(repo, since)
  if (left.length > 0 && leftoverSince(repo, 'packed-refs') !== undefined) remove(repo, left)
  writeAtomically(mark, '')
  try {
    deletion()
  } finally {
    remove(repo, [DELETING])
  }
}
