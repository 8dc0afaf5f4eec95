import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { writeLfsHooks } from '../../git/hooks.ts'
import type { Repo } from '../../git/repo.ts'
import type { GitSettings } from '../../git/settings.ts'
import { localPath } from '../../memory/local.ts'
import { readBytes, readText, writeAtomically } from '../../util/files.ts'
import { findProgram } from '../../util/programs.ts'
import { entryAt, hasOtherLines, readHookFile } from './hook-file.ts'

/** Git LFS installs its hooks only where their names are free, and goes on in silence where they are not. */

export const LFS_HOOKS = ['pre-push', 'post-checkout', 'post-commit', 'post-merge']

/** `available` means that it could be turned on in this clone at any moment. */
export type LfsUse = 'absent' | 'available' | 'used'

export function lfsUse(repo: Repo, settings: GitSettings): LfsUse {
  if (existsSync(join(repo.commonDir, 'lfs')) || settings.has('lfs.repositoryformatversion')) return 'used'
  return settings.has('filter.lfs.clean') || findProgram('git-lfs', process.env) ? 'available' : 'absent'
}

/** Whether the file is a hook as Git LFS writes it, with nothing added. */
export const isLfsHook = (path: string): boolean =>
  /^#!\/bin\/sh\ncommand -v git-lfs .*\ngit lfs [\w-]+ "\$@"\n?$/.test(readText(path) ?? '')

/**
 * Gives Git LFS the hooks that it could not install while Baton had their names. It writes them to a scratch folder,
 * and each then replaces Baton's in one step, so that no push finds the name empty.
 */
export function installLfsHooks(repo: Repo, folder: string): void {
  const scratch = localPath(repo, 'lfs-hooks')
  writeLfsHooks(repo, scratch)
  for (const hook of LFS_HOOKS) {
    const [script, path] = [readBytes(join(scratch, hook)), join(folder, hook)]
    const own = readHookFile(path)
    if (script && (own ? !hasOtherLines(own) : !entryAt(path))) writeAtomically(path, script, { mode: 0o755 })
  }
  rmSync(scratch, { recursive: true, force: true })
}
