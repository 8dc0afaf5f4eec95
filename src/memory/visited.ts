import { existsSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import { asLines, linesOf } from '../git/run.ts'
import { readText, writeAtomically } from '../util/files.ts'
import { localPath } from './local.ts'

/** The other repositories on this machine whose memory has a part of one of this clone's sessions. */
export const visitedFolders = (repo: Repo): string[] =>
  linesOf(readText(localPath(repo, 'visited'))).filter((folder) => existsSync(folder))

export function noteVisited(repo: Repo, folder: string): void {
  const known = visitedFolders(repo)
  if (!known.includes(folder)) writeAtomically(localPath(repo, 'visited'), asLines([...known, folder]))
}
