import { rmSync } from 'node:fs'
import { readText, writeAtomically } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'

const sincePath = (repo: Repo) => localPath(repo, 'since')

export const readSince = (repo: Repo): number | undefined => Number(readText(sincePath(repo))) || undefined

/** When Baton came to this clone. The first to ask fixes it, and `init` asks. */
export function watchingSince(repo: Repo): number {
  const known = readSince(repo)
  if (known) return known
  writeAtomically(sincePath(repo), String(Date.now()))
  return Date.now()
}

export const forgetSince = (repo: Repo): void => rmSync(sincePath(repo), { force: true })
