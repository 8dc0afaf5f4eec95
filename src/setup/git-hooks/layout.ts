import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { canDeclareHooks } from '../../git/hooks.ts'
import { GIT_HOOKS, type GitHook, REF_HOOK } from '../../queue/git-event.ts'
import { listFolder } from '../../util/files.ts'
import { realPath } from '../files/disk.ts'
import { entryAt, isFree, readHookFile } from './hook-file.ts'
import { isLfsHook, LFS_HOOKS } from './lfs.ts'
import { strandedHooks } from './moved-hooks.ts'
import { type ConfigFiles, declaringConfig, ownFolder, redirectingConfig } from './own-folder.ts'
import { forwardingBlock, hookBlock, type Place, refHookBlock } from './scripts.ts'
import type { Surroundings } from './surroundings.ts'

/** Chooses where Baton's git hooks go, so that it never moves or edits another's hook, or holds a name that another needs. */

/** A hook's path, and the block that it must hold. */
type Script = [path: string, block: string]

export interface Layout {
  place: Place
  scripts: Script[]
  /** Symbolic links in Baton's own folder, with their targets. */
  links?: [path: string, target: string][]
  configs?: ConfigFiles
  /** The scripts that lie in a work tree, as paths from its top. */
  hidden?: string[]
  /** Whether pushes are noticed by the remote-tracking refs that they set, and not by pre-push. */
  followsTrackingRefs: boolean
}

const named = (folder: string, place: Place, hooks: readonly GitHook[] = GIT_HOOKS): Script[] =>
  hooks.map((hook) => [join(folder, hook), hookBlock(hook, place)])

const holdsOwn = (folder: string, hook: string) => readHookFile(join(folder, hook)) !== undefined

/** A name is also taken if another hook links to it, since Baton's script would then run as that hook. */
function isNameFree({ repo }: Surroundings, folder: string, hook: string): boolean {
  const path = join(folder, hook)
  const linksHere = (other: string) => entryAt(other)?.isSymbolicLink() && realPath(other) === path
  return (
    isFree(path) &&
    !listFolder(folder).some((name) => linksHere(join(folder, name))) &&
    !strandedHooks(repo).some((stranded) => realPath(stranded.path) === path)
  )
}

/** The four usual hooks in .git/hooks, which cost a commit the least. */
function usualHooks(around: Surroundings, folder: string): Layout | undefined {
  if (!GIT_HOOKS.every((hook) => isNameFree(around, folder, hook))) return undefined
  return { place: 'folder', scripts: named(folder, 'folder'), followsTrackingRefs: false }
}

/** The reference-transaction hook in .git/hooks, and pre-push beside it if no other tool is likely to want that. */
function refHookInDefaultFolder(around: Surroundings, folder: string): Layout | undefined {
  if (!isNameFree(around, folder, REF_HOOK)) return undefined
  const { lfs, hidesPushes } = around
  // Git LFS may be on the PATH of one shell and not of the next, so a name that was left to it stays so.
  const wasLeft = holdsOwn(folder, REF_HOOK) && !holdsOwn(folder, 'pre-push')
  const wantsPrePush = hidesPushes ? lfs !== 'used' : lfs === 'absent' && !wasLeft
  const hasPrePush = wantsPrePush && isNameFree(around, folder, 'pre-push')
  const refHook: Script = [join(folder, REF_HOOK), refHookBlock(hasPrePush ? 'commits' : 'commits pushes', 'folder')]
  const scripts = [refHook, ...named(folder, 'folder', hasPrePush ? ['pre-push'] : [])]
  return { place: 'folder', scripts, followsTrackingRefs: !hasPrePush }
}

function inDefaultFolder(around: Surroundings): Layout | undefined {
  const { defaultFolder: folder, lfs } = around
  if (!folder) return undefined
  const usual = lfs === 'used' ? undefined : usualHooks(around, folder)
  if (usual && lfs === 'absent' && !holdsOwn(folder, REF_HOOK) && !around.followsFetches) return usual
  return refHookInDefaultFolder(around, folder) ?? usual
}

/**
 * The reference-transaction hook in a folder of the project. Husky rewrites the usual hooks on every `npm install`, but
 * not this one. .git/hooks gets hooks too, which take over as soon as core.hooksPath is unset.
 */
function inProjectFolders(around: Surroundings): Layout | undefined {
  const { projectFolders: folders } = around
  if (folders.length === 0 || !folders.every(({ path }) => isNameFree(around, path, REF_HOOK))) return undefined
  const block = refHookBlock('commits pushes', 'folder')
  const scripts = folders.map(({ path }): Script => [join(path, REF_HOOK), block])
  return {
    place: 'folder',
    scripts: [...scripts, ...(inDefaultFolder(around)?.scripts ?? [])],
    hidden: [...new Set(folders.map(({ gitPath }) => posix.join(gitPath, REF_HOOK)))],
    followsTrackingRefs: true,
  }
}

/** Whether a hook that git runs after Baton's pre-push could still refuse the push. */
function hasPushGuard({ userFolder, settings }: Surroundings): boolean {
  const path = join(userFolder, 'pre-push')
  const isDeclared = [...settings].some(
    ([key, events]) => /^hook\.(?!baton-).+\.event$/.test(key) && events.includes('pre-push'),
  )
  return isDeclared || (existsSync(path) && !isFree(path) && !isLfsHook(path))
}

/** Hooks declared in git's config. Behind a guard, the sync waits for the push, so that a refused push shares nothing. */
function inConfig(around: Surroundings): Layout {
  const folder = ownFolder(around.repo)
  const followsTrackingRefs = around.shares && hasPushGuard(around) && !around.hidesPushes
  const hooks = GIT_HOOKS.filter((hook) => hook !== 'pre-push' || !followsTrackingRefs)
  const refHook: Script[] = followsTrackingRefs ? [[join(folder, REF_HOOK), refHookBlock('pushes', 'config')]] : []
  const configs = declaringConfig(followsTrackingRefs ? [...hooks, REF_HOOK] : hooks)
  return { place: 'config', scripts: [...named(folder, 'config', hooks), ...refHook], configs, followsTrackingRefs }
}

const ALWAYS_FORWARDED =
  `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg post-commit
  pre-rebase post-rewrite post-checkout post-merge pre-push pre-auto-gc sendemail-validate`.split(/\s+/)
/** Git runs these very often, or acts differently when one exists, so each is forwarded only if the user has it. */
const FORWARDED_IF_USED = `reference-transaction post-index-change push-to-checkout proc-receive pre-receive update
  post-receive post-update p4-changelist p4-prepare-changelist p4-post-changelist p4-pre-submit`.split(/\s+/)

/**
 * The last resort: core.hooksPath points at Baton's folder, whose hooks also run the user's. The names of Git LFS are
 * links there, so that what it installs lands in the user's folder.
 */
function redirected({ repo, userFolder, lfs }: Surroundings): Layout {
  const folder = ownFolder(repo)
  const hasHook = (hook: string) => existsSync(join(userFolder, hook))
  const mayLink = lfs !== 'absent' && process.platform !== 'win32' && existsSync(userFolder)
  const linked = LFS_HOOKS.filter((hook) => mayLink && (!hasHook(hook) || isLfsHook(join(userFolder, hook))))
  const followsTrackingRefs = linked.includes('pre-push')
  const refHook = refHookBlock(
    followsTrackingRefs ? 'commits pushes' : 'commits',
    hasHook(REF_HOOK) ? 'redirect' : 'folder',
  )
  const own: Script[] =
    linked.length === 0
      ? named(folder, 'redirect')
      : [[join(folder, REF_HOOK), refHook], ...named(folder, 'redirect', followsTrackingRefs ? [] : ['pre-push'])]
  const forwarded = [...ALWAYS_FORWARDED, ...FORWARDED_IF_USED.filter(hasHook)]
    .filter((hook) => !linked.includes(hook))
    .map((hook): Script => [join(folder, hook), forwardingBlock(hook)])
  return {
    place: 'redirect',
    scripts: [...new Map([...forwarded, ...own])],
    links: linked.map((hook) => [join(folder, hook), join(userFolder, hook)]),
    configs: redirectingConfig(repo),
    followsTrackingRefs,
  }
}

export function chooseLayout(around: Surroundings): Layout {
  const { repo, settings, userFolder, defaultFolder, lfs } = around
  const inFolder = userFolder === defaultFolder ? inDefaultFolder(around) : inProjectFolders(around)
  const isUncontested = lfs === 'absent' && !inFolder?.scripts.some(([path]) => path.endsWith(REF_HOOK))
  const isDeclared = settings.has('hook.baton-post-commit.event')
  // Hooks in a folder work with every git on the machine, so once an older one has needed them there, they stay.
  if (inFolder && (holdsOwn(userFolder, REF_HOOK) || (isUncontested && !isDeclared))) return inFolder
  if (inFolder && around.followsFetches) return inFolder
  if (canDeclareHooks(repo)) return inConfig(around)
  return inFolder ?? redirected(around)
}
