import { join } from 'node:path'
import type { CloneStateName } from '../git/local-state.ts'
import type { Repo } from '../git/repo.ts'
import { listFolder, readText, writeAtomically, writtenAt } from '../util/files.ts'
import { recency } from '../util/time.ts'

/** A place in Baton's local state, which all worktrees of a clone share and which is never pushed. */
export const localPath = (repo: Repo, ...parts: [] | [CloneStateName, ...string[]]): string =>
  join(repo.commonDir, 'baton', ...parts)

/** The id must be unique but need not be secret, so hooks are spared loading node:crypto. */
export const randomId = (digits = 16): string =>
  Array.from({ length: digits }, () => Math.floor(Math.random() * 16).toString(16)).join('')

const cloneIdPath = (repo: Repo) => localPath(repo, 'clone-id')

/** The clone's id if it has one. A read must not create it. */
export const savedCloneId = (repo: Repo): string | undefined => readText(cloneIdPath(repo))?.trim()

/** Names this clone's audit files, so that no two clones append to one. */
export function cloneId(repo: Repo): string {
  const known = savedCloneId(repo)
  if (known && /^[0-9a-f]{12}$/.test(known)) return known
  const minted = randomId(12)
  writeAtomically(cloneIdPath(repo), `${minted}\n`, { durable: true })
  return minted
}

/** The files of a local folder, the last written first. */
export function newestFiles(repo: Repo, folder: CloneStateName): string[] {
  return listFolder(localPath(repo, folder))
    .map((name) => localPath(repo, folder, name))
    .map((path) => ({ path, at: recency(writtenAt(path) ?? 0) }))
    .sort((a, b) => b.at - a.at)
    .map(({ path }) => path)
}
