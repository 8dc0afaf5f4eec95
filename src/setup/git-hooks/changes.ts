import { cpSync, readlinkSync, rmSync, symlinkSync } from 'node:fs'
import { basename, dirname, isAbsolute, join } from 'node:path'
import { addValue, hasValue, removeValue } from '../../git/settings.ts'
import { GIT_HOOKS, REF_HOOK } from '../../queue/git-event.ts'
import { listFolder, makeFolder, readText, writeAtomically } from '../../util/files.ts'
import { foldersAbove, realPath, removeIfEmpty } from '../files/disk.ts'
import { excludeFile } from '../files/exclude.ts'
import { hiddenHooks, setHiddenHooks } from './hidden.ts'
import { entryAt, faultOf, hasOtherLines, isFree, readHookFile, removeBlock, writeBlock } from './hook-file.ts'
import type { Layout } from './layout.ts'
import { installLfsHooks, LFS_HOOKS } from './lfs.ts'
import { strandedHooks } from './moved-hooks.ts'
import { CONFIG_FILES, INCLUDE, ownFolder } from './own-folder.ts'
import type { Surroundings } from './surroundings.ts'

/** One difference between the disk and a layout. `doctor` lists them, and installing applies them. */
export interface Change {
  path: string
  action: 'created' | 'updated' | 'removed' | 'restored'
  /** What is wrong with the path, as the end of a sentence. A leftover that does no harm has none. */
  fault?: string
  apply(): unknown
}

type Wanted = Omit<Layout, 'followsTrackingRefs'>

const pathsIn = (folder: string) => listFolder(folder).map((name) => join(folder, name))

function isOwnLink(path: string): boolean {
  const target = entryAt(path)?.isSymbolicLink() ? readlinkSync(path) : ''
  return LFS_HOOKS.includes(basename(path)) && isAbsolute(target) && basename(target) === basename(path)
}

/** What other tools have installed in Baton's folder, while core.hooksPath pointed there. */
export const strangersInOwnFolder = ({ repo }: Surroundings): string[] =>
  pathsIn(ownFolder(repo)).filter(
    (path) =>
      !isFree(path) &&
      !isOwnLink(path) &&
      !/^tmp_obj_/.test(basename(path)) &&
      !CONFIG_FILES.some((name) => name === basename(path)),
  )

/** Each goes where its tool would have put it, if that name is free. */
export const movesOfStrangers = (around: Surroundings): Change[] =>
  strangersInOwnFolder(around).flatMap((path): Change[] => {
    const target = join(around.userFolder, basename(path))
    const own = readHookFile(target)
    if (own ? hasOtherLines(own) : entryAt(target)) return []
    const apply = () => {
      rmSync(target, { force: true })
      cpSync(path, target, { recursive: true, verbatimSymlinks: true })
      rmSync(path, { recursive: true })
      removeBlock(target)
    }
    return [{ path, action: 'restored', fault: `is another tool's, and belongs in ${around.userFolder}`, apply }]
  })

function writes(around: Surroundings, { scripts, links = [], configs = {} }: Wanted): Change[] {
  const { repo } = around
  const strangers = strangersInOwnFolder(around)
  const write = (path: string, fault: string | undefined, apply: () => unknown): Change[] =>
    fault && !strangers.includes(path) ? [{ path, action: entryAt(path) ? 'updated' : 'created', fault, apply }] : []
  const link = (path: string, target: string) => {
    makeFolder(dirname(path))
    rmSync(path, { force: true })
    symlinkSync(target, path)
  }
  const needsInclude = configs.config !== undefined && !hasValue(repo, ...INCLUDE)
  return [
    ...scripts.flatMap(([path, block]) => write(path, faultOf(path, block), () => writeBlock(path, block))),
    ...links.flatMap(([path, target]) => {
      const isCurrent = isOwnLink(path) && readlinkSync(path) === target
      return write(path, isCurrent ? undefined : 'keeps out the hook of Git LFS', () => link(path, target))
    }),
    ...Object.entries(configs).flatMap(([name, text]) => {
      const path = join(ownFolder(repo), name)
      return write(path, readText(path) === text ? undefined : 'is missing or out of date', () =>
        writeAtomically(path, text),
      )
    }),
    ...write(join(repo.commonDir, 'config'), needsInclude ? "does not include Baton's hooks" : undefined, () =>
      addValue(repo, ...INCLUDE),
    ),
  ]
}

/** Includes the copies that a hook manager saved, such as `pre-push.old`, which it would put back when it is removed. */
function ownScripts({ repo, defaultFolder, worktrees }: Surroundings): string[] {
  const hidden = hiddenHooks(repo).flatMap((gitPath) => worktrees.map(({ root }) => join(root, gitPath)))
  const isHookName = (path: string) => [...GIT_HOOKS, REF_HOOK].includes(basename(path).replace(/\..*/, ''))
  const inDefault = defaultFolder ? pathsIn(defaultFolder).filter(isHookName) : []
  return [...inDefault, ...pathsIn(ownFolder(repo)), ...hidden].filter(readHookFile)
}

function removals(around: Surroundings, { scripts, links = [], configs = {} }: Wanted): Change[] {
  const { repo, worktrees, defaultFolder } = around
  const stranded = strandedHooks(repo).map(({ path }) => realPath(path))
  const kept = new Set([...[...scripts, ...links].map(([path]) => path), ...stranded])
  const isRemovable = (folder: string) => folder !== defaultFolder && !worktrees.some(({ root }) => root === folder)
  const removal = (path: string, remove: (path: string) => void): Change => ({
    path,
    action: 'removed',
    apply() {
      remove(path)
      foldersAbove(path, (folder) => isRemovable(folder) && removeIfEmpty(folder))
    },
  })
  const staleConfigs = CONFIG_FILES.filter((name) => !configs[name]).map((name) => join(ownFolder(repo), name))
  const staleFiles = [...staleConfigs.filter(entryAt), ...pathsIn(ownFolder(repo)).filter(isOwnLink)]
  const hasStaleInclude = !configs.config && hasValue(repo, ...INCLUDE)
  const include: Change = {
    path: join(repo.commonDir, 'config'),
    action: 'restored',
    apply: () => removeValue(repo, ...INCLUDE),
  }
  return [
    // First, so that git never looks for hooks in a folder that is being emptied.
    ...(hasStaleInclude ? [include] : []),
    ...staleFiles.filter((path) => !kept.has(path)).map((path) => removal(path, rmSync)),
    ...ownScripts(around)
      .filter((path) => !kept.has(path))
      .map((path) => removal(path, removeBlock)),
  ]
}

/** Git LFS may have tried to install its hooks while one of Baton's had the name. */
function handOverToLfs({ repo, userFolder, lfs, settings }: Surroundings, { scripts, place }: Wanted): Change[] {
  const isRedirected = settings
    .get('core.hookspath')
    ?.at(-1)
    ?.endsWith(basename(ownFolder(repo)))
  const path = join(isRedirected ? ownFolder(repo) : userFolder, 'pre-push')
  const isHeld = readHookFile(path) && !(isRedirected && entryAt(join(userFolder, 'pre-push')))
  const staysHeld = place !== 'config' && scripts.some(([wanted]) => wanted === path)
  if (lfs !== 'used' || !isHeld || staysHeld || strandedHooks(repo).length > 0) return []
  const fault = 'keeps Git LFS from installing its own hook'
  return [{ path, action: 'restored', fault, apply: () => installLfsHooks(repo, userFolder) }]
}

/** In the order in which to apply them: the new hooks are in place before the old ones go. */
export function changesFor(around: Surroundings, wanted: Wanted): Change[] {
  const { repo } = around
  const { hidden = [] } = wanted
  const fault = hidden.length > 0 ? "does not hide Baton's hook from `git status`" : undefined
  const hide: Change = {
    path: excludeFile(repo.commonDir),
    action: 'updated',
    fault,
    apply: () => setHiddenHooks(repo, hidden),
  }
  return [
    ...handOverToLfs(around, wanted),
    ...writes(around, wanted),
    ...removals(around, wanted),
    ...(hiddenHooks(repo).join('\n') === hidden.join('\n') ? [] : [hide]),
  ]
}
