import type { Repo } from './repo.ts'
import { runGit, tryGit } from './run.ts'

/** `git hook list` came with hooks in the config, in git 2.54. It exits 1 if there are none; older git does not know it. */
export function canDeclareHooks(repo: Repo): boolean {
  const { status, stderr } = runGit(repo, ['hook', 'list', 'pre-push'])
  return status === 0 || (status === 1 && stderr.includes('no hooks found'))
}

/** Has Git LFS write its hooks into the folder. Where it is not installed, nothing is written. */
export function writeLfsHooks(repo: Repo, folder: string): void {
  tryGit(repo, ['-c', `core.hooksPath=${folder}`, 'lfs', 'update'])
}
