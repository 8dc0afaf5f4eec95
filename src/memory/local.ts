import { statSync } from 'node:fs'
import { join } from 'node:path'
import { listFolder, readText, writeAtomically } from '../files.ts'
import type { Repo } from '../git/repo.ts'

/** A place in Baton's local state, which all worktrees of a clone share and which is never pushed. */
export const localPath = (repo: Repo, ...parts: string[]): string => join(repo.commonDir, 'baton', ...parts)

/** Unique, not secret, so it can spare the hooks the loading of node:crypto. */
export const randomId = (digits = 16): string =>
  Array.from({ length: digits }, () => Math.floor(Math.random() * 16).toString(16)).join('')

/** Names this clone's audit files, so that no two clones append to one. */
export function cloneId(repo: Repo): string {
  const path = localPath(repo, 'clone-id')
  const known = readText(path)?.trim()
  if (known && /^[0-9a-f]{12}$/.test(known)) return known
  const minted = randomId(12)
  writeAtomically(path, `${minted}\n`, { durable: true })
  return minted
}

/** The files of a local folder, the last written first. */
export function newestFiles(repo: Repo, folder: string): string[] {
  return listFolder(localPath(repo, folder))
    .map((name) => localPath(repo, folder, name))
    .map((path) => ({ path, writtenAt: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.writtenAt - a.writtenAt)
    .map(({ path }) => path)
}
