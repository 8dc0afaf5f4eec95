import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { writtenAt } from '../files.ts'
import { pause } from '../pause.ts'
import type { Repo } from './repo.ts'

/** A git that is killed leaves its lock files, and nothing of git's removes them. These are for Baton's own refs only. */

export const LOCK_PATIENCE_MS = 3000
const POLL_MS = 25
/** Git gives up on the lock of packed-refs after a second. */
const SAME_COMMAND_MS = 1500

export const lockedAt = (repo: Repo, ref: string): number | undefined => writtenAt(join(repo.commonDir, `${ref}.lock`))

/** Removes the lock of a ref, taken at `since` by a git that is dead, with the others which that git took next. */
export function breakLock(repo: Repo, ref: string, since: number): void {
  // Deleting a ref also locks packed-refs. That lock is the user's too, so it goes only if it is of the same moment.
  const later = (writtenAt(join(repo.commonDir, 'packed-refs.lock')) ?? Number.NaN) - since
  const packed = later >= 0 && later < SAME_COMMAND_MS ? ['packed-refs.new', 'packed-refs.lock'] : []
  for (const file of [...packed, `logs/${ref}.lock`, `${ref}.lock`]) rmSync(join(repo.commonDir, file), { force: true })
}

/** Call it before git changes the ref. Git holds a lock for a moment, so one that outlasts the wait is a leftover. */
export function outwaitLock(repo: Repo, ref: string): void {
  const since = lockedAt(repo, ref)
  if (since === undefined) return
  for (let waited = 0; waited < LOCK_PATIENCE_MS; waited += POLL_MS) {
    pause(POLL_MS)
    if (lockedAt(repo, ref) !== since) return
  }
  breakLock(repo, ref, since)
}
