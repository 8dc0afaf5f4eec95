import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { readRefs } from '../refs.ts'
import { remoteNames, usualRemote } from '../remote.ts'
import type { Repo } from '../repo.ts'
import { git, NO_HOOKS, runGit, tryGit } from '../run.ts'
import { type GitSettings, setting } from '../settings.ts'

export const isBranchName = (repo: Repo, name: string): boolean =>
  !/^(-|@$|HEAD$|refs\/)/.test(name) && runGit(repo, ['check-ref-format', `refs/heads/${name}`]).status === 0

export const isCheckedOut = (repo: Repo, branch: string): boolean =>
  git(repo, ['worktree', 'list', '--porcelain']).split('\n').includes(`branch refs/heads/${branch}`)

/** Whether one of these folders of refs reaches the commit. */
export const isKeptBy = (repo: Repo, commit: string, folders: readonly string[]): boolean =>
  git(repo, ['for-each-ref', '--count=1', `--contains=${commit}`, '--', ...folders]) !== ''

/** A branch cannot be made where its name is a folder of another, or the reverse. */
export function clashesWithBranch(repo: Repo, branch: string): boolean {
  const ref = `refs/heads/${branch}`
  const similar = [...readRefs(repo, [`refs/heads/${branch.split('/')[0]}`]).keys()]
  return similar.some((other) => other.startsWith(`${ref}/`) || ref.startsWith(`${other}/`))
}

/** The remotes of this clone, starting with where `git push` would send the branch. */
export function remotesFor(settings: GitSettings, branch: string | undefined): { pushed?: string; all: string[] } {
  const all = remoteNames(settings)
  const keys = [`branch.${branch}.pushremote`, 'remote.pushdefault', `branch.${branch}.remote`]
  const pushed = [...keys.map((key) => setting(settings, key)), usualRemote(settings)].find(
    (name) => name && all.includes(name),
  )
  return { pushed, all: pushed ? [pushed, ...all.filter((name) => name !== pushed)] : all }
}

const LOCK_LIFE_MS = 1500

/** Git holds these for a moment, so after a kill, one that outlasts a wait is a leftover. */
export async function clearBranchLocks(repo: Repo, branch: string): Promise<void> {
  const shared = [`refs/heads/${branch}.lock`, 'config.lock'].map((file) => join(repo.commonDir, file))
  const held = [join(repo.gitDir, 'HEAD.lock'), ...shared].filter(existsSync)
  if (held.length > 0) await sleep(LOCK_LIFE_MS)
  for (const lock of held) rmSync(lock, { force: true })
}

export interface BranchMove {
  branch: string
  /** Missing where the branch is new, or has no commit. */
  from?: string
  to?: string
}

/** Moves the branch and points HEAD at it, touching no file. A new branch follows its namesake on the remote. */
export function moveHead(repo: Repo, { branch, from, to }: BranchMove, remote: string | undefined, why: string): void {
  const ref = `refs/heads/${branch}`
  if (to && to !== from) git(repo, [...NO_HOOKS, 'update-ref', '-m', why, ref, to, from ?? ''])
  git(repo, [...NO_HOOKS, 'symbolic-ref', '-m', why, 'HEAD', ref])
  if (remote && !from) tryGit(repo, ['branch', `--set-upstream-to=refs/remotes/${remote}/${branch}`, '--', branch])
}

/** Checks the commit out on a new branch, whose name is numbered if it is taken. Returns the name. */
export function switchToNewBranch(repo: Repo, wanted: string, commit: string): string {
  const taken = readRefs(repo, ['refs/heads'])
  let name = wanted
  for (let count = 2; taken.has(`refs/heads/${name}`); count++) name = `${wanted}-${count}`
  git(repo, ['switch', '--quiet', '--no-track', '--create', name, commit], { env: { GIT_NO_LAZY_FETCH: undefined } })
  return name
}
