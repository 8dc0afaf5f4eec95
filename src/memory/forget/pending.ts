import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { listFolder, readText, writeAtomically } from '../../util/files.ts'
import { localPath } from '../local.ts'
import { formatTombstone, parseTombstone, type Tombstone } from './tombstone.ts'

/**
 * What is left to do of a purge. A step is noted before it is due and struck off when it is done,
 * so that the next command finishes what a killed one began.
 * - `rewrite`: take the record out of this clone's history.
 * - `sweep`: remove this clone's other copies.
 * - `push`: replace the remote's history. This note is the user's consent to force.
 */
type Step = 'rewrite' | 'sweep' | 'push'

const SUFFIX = '.purge'
const folderOf = (repo: Repo, step: Step) => localPath(repo, 'purges', step)
const fileOf = (repo: Repo, step: Step, id: string) => join(folderOf(repo, step), encodeURIComponent(id) + SUFFIX)

export function notePurges(repo: Repo, step: Step, tombstones: readonly Tombstone[]): void {
  for (const tombstone of tombstones) {
    writeAtomically(fileOf(repo, step, tombstone.id), formatTombstone(tombstone), { durable: true })
  }
}

export const pendingPurges = (repo: Repo, step: Step): Tombstone[] =>
  listFolder(folderOf(repo, step))
    .filter((name) => name.endsWith(SUFFIX))
    .map((name) => decodeURIComponent(name.slice(0, -SUFFIX.length)))
    .map((id) => ({ ...parseTombstone(id, readText(fileOf(repo, step, id)) ?? ''), purged: true }))

export function strikeOff(repo: Repo, step: Step, tombstones: readonly Tombstone[]): void {
  for (const { id } of tombstones) rmSync(fileOf(repo, step, id), { force: true })
}
