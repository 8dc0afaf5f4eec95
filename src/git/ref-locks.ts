import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeAtomically, writtenAt } from '../util/files.ts'
import { pause } from '../util/pause.ts'
import type { Repo } from './repo.ts'

/** A git that is killed leaves its lock files, and nothing of git's removes them. These are for Baton's own refs only. */

export const LOCK_PATIENCE_MS = 3000
const POLL_MS = 25
/** Git gives up on the lock of packed-refs after a second. */
const SAME_COMMAND_MS = 1500

export const lockedAt = (repo: Repo, ref: string): number | undefined => writtenAt(join(repo.commonDir, `${ref}.lock`))

/** Deleting a ref also locks packed-refs. That lock is the user's too, so it counts only if it is of the same moment. */
function packedLocksOf(repo: Repo, since: number): string[] {
  const later = (lockedAt(repo, 'packed-refs') ?? Number.NaN) - since
  return later >= 0 && later < SAME_COMMAND_MS ? ['packed-refs.new', 'packed-refs.lock'] : []
}

function remove(repo: Repo, files: readonly string[]): void {
  for (const file of files) rmSync(join(repo.commonDir, file), { force: true })
}

/** Removes the lock of a ref, taken at `since` by a git that is dead, with the others which that git took next. */
export function breakLock(repo: Repo, ref: string, since: number): void {
  remove(repo, [...packedLocksOf(repo, since), `logs/${ref}.lock`, `${ref}.lock`])
}

/** Git holds a lock for a moment, so one that outlasts the wait is a leftover. Returns when that was taken. */
function leftoverSince(repo: Repo, ref: string): number | undefined {
  const since = lockedAt(repo, ref)
  for (let waited = 0; since !== undefined && waited < LOCK_PATIENCE_MS; waited += POLL_MS) {
    pause(POLL_MS)
    if (lockedAt(repo, ref) !== since) return undefined
  }
  return since
}

/** Call it before git changes the ref. */
export function outwaitLock(repo: Repo, ref: string): void {
  const since = leftoverSince(repo, ref)
  if (since !== undefined) breakLock(repo, ref, since)
}

const DELETING = 'baton/deleting-ref'

/** A killed deletion can leave the lock of packed-refs alone, so a mark tells the next one whose that lock was. */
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
