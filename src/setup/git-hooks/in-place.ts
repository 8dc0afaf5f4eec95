import { existsSync, lstatSync, readlinkSync, renameSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { GIT_HOOKS, type GitHook } from '../../queue/git-event.ts'
import { listFolder, makeFolder, readBytes, writeAtomically } from '../../util/files.ts'
import { removeIfEmpty } from '../files/disk.ts'
import { BLOCK, hookBlock, SHEBANG } from './scripts.ts'

/**
 * Hooks in .git/hooks. One that is already there moves, untouched, to a folder beside that one,
 * where it has the same name and depth, and Baton's hook runs it.
 */

export const KEPT_FOLDER = 'hooks.before-baton'

export const hookPath = (repo: Repo, name: string): string => join(repo.commonDir, 'hooks', name)
const keptPath = (repo: Repo, name: string) => join(repo.commonDir, KEPT_FOLDER, name)

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false })

/** The text of a hook that Baton wrote, which may have gained other lines. Latin-1 keeps their bytes. */
function ownText(path: string): string | undefined {
  const text = entryAt(path)?.isFile() ? readBytes(path)?.toString('latin1') : undefined
  return text && BLOCK.test(text) ? text : undefined
}

const writeScript = (path: string, text: string) => writeAtomically(path, Buffer.from(text, 'latin1'), { mode: 0o755 })

export type HookState = 'current' | 'outdated' | 'overwritten' | 'missing'

export function stateOf(path: string, block: string): HookState {
  const text = ownText(path)
  if (text === undefined) return entryAt(path) ? 'overwritten' : 'missing'
  const mayRun = process.platform === 'win32' || (statSync(path).mode & 0o100) !== 0
  return text.includes(block) && mayRun ? 'current' : 'outdated'
}

export function writeHook(path: string, block: string): void {
  writeScript(path, ownText(path)?.replace(BLOCK, () => block) ?? SHEBANG + block)
}

/**
 * A hook manager that overwrote Baton's hook has often saved it, as `pre-push.old` or `pre-push.legacy`.
 * That copy gives way to the script that the manager would have found without Baton.
 */
function retireCopies(repo: Repo, hook: GitHook): void {
  const [path, kept] = [hookPath(repo, hook), keptPath(repo, hook)]
  const copies = listFolder(dirname(path))
    .filter((name) => name.startsWith(`${hook}.`))
    .map((name) => hookPath(repo, name))
    .filter(ownText)
  for (const copy of copies) rmSync(copy)
  if (!entryAt(kept) || !entryAt(path)) return
  const isSame = existsSync(kept) && existsSync(path) && readBytes(kept)?.equals(readBytes(path) ?? Buffer.alloc(0))
  if (isSame) rmSync(kept)
  else renameSync(kept, copies[0] ?? `${path}.replaced-${Date.now()}`)
}

/** Returns whether another hook runs beside it. */
export function installInPlace(repo: Repo, hook: GitHook): boolean {
  const [path, kept] = [hookPath(repo, hook), keptPath(repo, hook)]
  if (ownText(path) === undefined) {
    retireCopies(repo, hook)
    if (entryAt(path)) {
      makeFolder(dirname(kept))
      renameSync(path, kept)
    }
  }
  writeHook(path, hookBlock(hook))
  return entryAt(kept) !== undefined
}

/** Puts back what was moved, and what those hooks have since written beside themselves. */
function emptyKeptFolder(repo: Repo): void {
  for (const name of listFolder(keptPath(repo, ''))) {
    const kept = keptPath(repo, name)
    if (entryAt(kept)?.isSymbolicLink() && readlinkSync(kept) === `../hooks/${name}`) rmSync(kept)
    else if (!entryAt(hookPath(repo, name))) renameSync(kept, hookPath(repo, name))
  }
  removeIfEmpty(keptPath(repo, ''))
}

export interface Removed {
  path: string
  /** Whether a hook is left at the path. */
  isRestored: boolean
  /** An earlier hook that could not go back, because lines were added to Baton's. */
  stranded?: string
}

export function removeInPlace(repo: Repo): Removed[] {
  const removed = GIT_HOOKS.filter((hook) => {
    const path = hookPath(repo, hook)
    const rest = ownText(path)?.replace(BLOCK, '')
    if (rest === undefined) retireCopies(repo, hook)
    else if (rest === SHEBANG) rmSync(path)
    else writeScript(path, rest)
    return rest !== undefined
  })
  emptyKeptFolder(repo)
  return removed.map((hook) => ({
    path: hookPath(repo, hook),
    isRestored: entryAt(hookPath(repo, hook)) !== undefined,
    stranded: entryAt(keptPath(repo, hook)) && keptPath(repo, hook),
  }))
}
