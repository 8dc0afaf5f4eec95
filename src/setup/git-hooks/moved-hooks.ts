import { existsSync, readlinkSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { GIT_HOOKS, type GitHook } from '../../queue/git-event.ts'
import { listFolder, readBytes } from '../../util/files.ts'
import { removeIfEmpty } from '../files/disk.ts'
import { entryAt, hasOtherLines, readHookFile } from './hook-file.ts'

/** The first release moved the user's hooks to .git/hooks.before-baton, and ran them from its own. This puts them back. */

const hookPath = (repo: Repo, name: string) => join(repo.commonDir, 'hooks', name)
const movedPath = (repo: Repo, name: string) => join(repo.commonDir, 'hooks.before-baton', name)

/**
 * Hooks that cannot go back, because lines were added to the hook of Baton's that took their place.
 * That hook stays as it is, so that both keep running.
 */
export const strandedHooks = (repo: Repo): { path: string; moved: string }[] =>
  GIT_HOOKS.map((hook) => ({ path: hookPath(repo, hook), moved: movedPath(repo, hook) })).filter(({ path, moved }) => {
    const file = entryAt(moved) && readHookFile(path)
    return file && hasOtherLines(file)
  })

/** Where a hook manager saved Baton's hook when it took the name, such as `pre-push.old`. The user's belongs there. */
const savedCopyOf = (repo: Repo, hook: GitHook) =>
  listFolder(hookPath(repo, ''))
    .filter((name) => name.startsWith(`${hook}.`))
    .map((name) => hookPath(repo, name))
    .find(readHookFile)

function restore(repo: Repo, hook: GitHook): void {
  const [path, moved] = [hookPath(repo, hook), movedPath(repo, hook)]
  const isSame = existsSync(moved) && existsSync(path) && readBytes(moved)?.equals(readBytes(path) ?? Buffer.alloc(0))
  if (!entryAt(path) || readHookFile(path)) renameSync(moved, path)
  else if (isSame) rmSync(moved)
  else renameSync(moved, savedCopyOf(repo, hook) ?? `${path}.replaced-${Date.now()}`)
}

/** The paths in .git/hooks of the hooks that can go back. */
export function movedHooks(repo: Repo): string[] {
  const stranded = strandedHooks(repo).map(({ path }) => path)
  return GIT_HOOKS.filter((hook) => entryAt(movedPath(repo, hook)))
    .map((hook) => hookPath(repo, hook))
    .filter((path) => !stranded.includes(path))
}

/** Returns the paths of the hooks that are back. What they wrote beside themselves goes with them. */
export function restoreMovedHooks(repo: Repo): string[] {
  const paths = movedHooks(repo)
  for (const hook of GIT_HOOKS) if (paths.includes(hookPath(repo, hook))) restore(repo, hook)
  if (strandedHooks(repo).length > 0) return paths
  for (const name of listFolder(movedPath(repo, ''))) {
    const moved = movedPath(repo, name)
    if (entryAt(moved)?.isSymbolicLink() && readlinkSync(moved) === `../hooks/${name}`) rmSync(moved)
    else if (!entryAt(hookPath(repo, name))) renameSync(moved, hookPath(repo, name))
  }
  removeIfEmpty(movedPath(repo, ''))
  return paths
}
