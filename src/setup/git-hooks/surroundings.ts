import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { usualRemote } from '../../git/remote.ts'
import { findRepo, type Repo } from '../../git/repo.ts'
import { type GitSettings, isEnabled, localSetting, readSettings, setting } from '../../git/settings.ts'
import { homeOf } from '../../harness/shared/places.ts'
import { SHARING_KEY } from '../../memory/remote.ts'
import { isAdopted } from '../../sessions/coverage.ts'
import { isInside } from '../../util/roots.ts'
import { realPath } from '../files/disk.ts'
import { shownPath, worktreesOf } from '../places.ts'
import { type LfsUse, lfsUse } from './lfs.ts'
import { OWN_FOLDER } from './own-folder.ts'

/** What decides where Baton's git hooks can go. All paths are real paths. */
export interface Surroundings {
  repo: Repo
  settings: GitSettings
  worktrees: Repo[]
  /** .git/hooks, unless that is a link to elsewhere. */
  defaultFolder?: string
  /** Where git would look for this work tree's hooks if Baton were not installed. */
  userFolder: string
  /** That folder in each worktree, if it is a folder of the project, as Husky's is. Otherwise none. */
  projectFolders: { path: string; gitPath: string }[]
  lfs: LfsUse
  shares: boolean
  /** Whether the clone shares, and a push of a new branch would set no remote-tracking ref. */
  hidesPushes: boolean
  /** The user wants notes after a bare fetch, for which git runs no hook but reference-transaction. */
  followsFetches: boolean
}

const nearestFolder = (path: string): string => (existsSync(path) ? path : nearestFolder(dirname(path)))

function projectFolders(repo: Repo, folders: readonly string[]): Surroundings['projectFolders'] {
  const common = realpathSync(repo.commonDir)
  const found = [...new Set(folders)].flatMap((path) => {
    const owner = findRepo(nearestFolder(path))
    const isInProject = owner && realpathSync(owner.commonDir) === common && !isInside(join(owner.root, '.git'), path)
    return isInProject ? { path, gitPath: shownPath(owner, path) } : []
  })
  return found.some(({ path }) => path === folders[0]) ? found : []
}

function tracksEveryBranch(settings: GitSettings): boolean {
  const remote = usualRemote(settings)
  const refspecs = settings.get(`remote.${remote}.fetch`) ?? []
  return !remote || refspecs.some((spec) => spec.endsWith(`refs/heads/*:refs/remotes/${remote}/*`))
}

export function readSurroundings(repo: Repo): Surroundings {
  const settings = readSettings(repo)
  const worktrees = worktreesOf(repo)
  const dotGitHooks = join(realpathSync(repo.commonDir), 'hooks')
  const configured = settings
    .get('core.hookspath')
    ?.findLast((path) => !path.endsWith(OWN_FOLDER))
    ?.replace(/^~(?=\/)/, homeOf(process.env))
  const folders = worktrees.map(({ root }) => realPath(configured ? resolve(root, configured) : dotGitHooks))
  // A global folder serves other repositories too, even if it lies in this one, as among dotfiles.
  const isGlobal = configured && isAbsolute(configured) && localSetting(repo, 'core.hooksPath') === undefined
  const shares = Boolean(setting(settings, SHARING_KEY))
  const userFolder = folders[0] ?? dotGitHooks
  // Nothing may be written into the work tree of an adopted clone.
  const avoidsProject = isGlobal || userFolder === dotGitHooks || isAdopted(repo)
  return {
    repo,
    settings,
    worktrees,
    defaultFolder: realPath(dotGitHooks) === dotGitHooks ? dotGitHooks : undefined,
    userFolder,
    projectFolders: avoidsProject ? [] : projectFolders(repo, folders),
    lfs: lfsUse(repo, settings),
    shares,
    hidesPushes: shares && !tracksEveryBranch(settings),
    followsFetches: isEnabled(settings, 'baton.notesonfetch'),
  }
}

/** As with `core.hooksPath = /dev/null`. */
export const areHooksOff = ({ userFolder }: Surroundings): boolean =>
  statSync(userFolder, { throwIfNoEntry: false })?.isDirectory() === false
