import { existsSync, rmSync } from 'node:fs'
import { writeAtomically } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'

const markerOf = (repo: Repo) => localPath(repo, 'uninstalled')

/** Hooks outlive `uninstall` in agents that are still running and in committed settings. They must then do nothing. */
export const isUninstalled = (repo: Repo): boolean => existsSync(markerOf(repo))

export function setUninstalled(repo: Repo, uninstalled: boolean): void {
  if (uninstalled) writeAtomically(markerOf(repo), 'Hooks do nothing in this clone until `baton init` runs again.\n')
  else rmSync(markerOf(repo), { force: true })
}
