import { existsSync, rmSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import type { Origin } from '../harness/harness.ts'
import { globalPath } from '../harness/shared/origin.ts'
import { homeOf, spellingsOf } from '../harness/shared/places.ts'
import { localPath } from '../memory/local.ts'
import { UserError } from '../util/errors.ts'
import { readText, writeAtomically } from '../util/files.ts'
import { isInside } from '../util/roots.ts'
import { readSeen } from './seen.ts'
import type { SessionRef } from './session-ref.ts'
import { isUninstalled, watchingSince } from './watching.ts'

/** A global set-up or a plugin starts Baton in every folder. This decides in which repositories it may then act. */

/** The folders that `init --global` named, or undefined where there is no global set-up. */
export const namedFolders = (): string[] | undefined =>
  readText(globalPath(process.env, 'folders'))?.split('\n').filter(Boolean)

const adoptedPath = (repo: Repo) => localPath(repo, 'adopted')

/** Whether the clone has Baton only through a global set-up or a plugin. Its work trees then hold no file of Baton's. */
export const isAdopted = (repo: Repo): boolean => existsSync(adoptedPath(repo))

export function setAdopted(repo: Repo, adopted: boolean): void {
  if (adopted) writeAtomically(adoptedPath(repo), 'A global set-up or a plugin brought Baton to this clone.\n')
  else rmSync(adoptedPath(repo), { force: true })
}

const isInitialised = (repo: Repo) => existsSync(localPath(repo, 'installed.json')) && !isAdopted(repo)

const holdsHome = (repo: Repo) => spellingsOf([homeOf(process.env)]).includes(repo.root)

/** Marks a clone at its first session. The worker then adds the git hooks. */
export function adoptIfNew(repo: Repo): void {
  if (isAdopted(repo) || isInitialised(repo)) return
  setAdopted(repo, true)
  watchingSince(repo)
}

/** Whether what was installed at this origin would act here, were the clone not opted out. */
export function reaches(origin: Origin | undefined, repo: Repo): boolean {
  if (origin === undefined || origin === 'project' || isInitialised(repo)) return true
  const folders = namedFolders()
  // A linked worktree follows its clone, because agents make worktrees in folders of their own.
  if (folders) return folders.some((folder) => isInside(folder, repo.root) || isInside(folder, repo.commonDir))
  // A repository of dotfiles at the top of the home folder would collect the sessions of every other folder.
  return origin === 'plugin' && !holdsHome(repo)
}

/** The same for a folder that is in no repository. */
export const reachesFolder = (origin: Origin | undefined, folder: string): boolean =>
  namedFolders()?.some((named) => isInside(named, folder)) ?? origin === 'plugin'

/**
 * Whether a session that began elsewhere may be captured in the clone. A plugin alone does not decide that. Agents keep
 * their plans in the home folder, so every session would visit a repository of dotfiles.
 */
export const takesVisitors = (repo: Repo): boolean =>
  !holdsHome(repo) && isCovered(repo, isAdopted(repo) ? 'plugin' : 'global')

export const isCovered = (repo: Repo, origin: Origin | undefined): boolean =>
  !isUninstalled(repo) && reaches(origin, repo)

/** Skills that were installed for the user are offered in every repository. Refuses an agent's command where the hooks stay silent. */
export function assertCovers(repo: Repo, session: SessionRef | undefined): void {
  if (!session || (namedFolders() === undefined && !isUninstalled(repo))) return
  // A project's committed hooks act without `init`, and have then seen the session.
  if (isCovered(repo, readSeen(repo, session) ? 'project' : 'plugin')) return
  throw new UserError('Baton is not set up for this repository, so it stores nothing here.', {
    hint: 'The user can set it up with: baton init',
  })
}
