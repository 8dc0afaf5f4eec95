import { peekRef } from './peek-ref.ts'
import { LOCK_MAX_WAIT_MS, outwaitLock, whileDeleting } from './ref-locks.ts'
import type { Repo } from './repo.ts'
import { GitError, git, NO_HOOKS, runGit, tryGit } from './run.ts'

/** The ids of the refs that these full names or folders of refs match. */
export function readRefs(repo: Repo, names: readonly string[]): Map<string, string> {
  const lines = git(repo, ['for-each-ref', '--format=%(refname) %(objectname)', '--', ...names]).split('\n')
  return new Map(lines.filter(Boolean).map((line) => line.split(' ') as [string, string]))
}

/** The id of the ref with this full name. */
export function readRef(repo: Repo, name: string): string | undefined {
  const seen = peekRef(repo, name)
  return seen ? seen.id : readRefs(repo, [name]).get(name)
}

/** The commit that a revision typed by the user names. */
export const resolveCommit = (repo: Repo, revision: string): string | undefined =>
  tryGit(repo, ['rev-parse', '--verify', '-q', '--end-of-options', `${revision}^{commit}`])

export const isAncestor = (repo: Repo, ancestor: string, descendant: string): boolean =>
  ancestor === descendant || runGit(repo, ['merge-base', '--is-ancestor', ancestor, descendant]).status === 0

const UPDATE_REF = [
  ...NO_HOOKS,
  ...['-c', 'core.fsync=reference'],
  ...['-c', `core.filesRefLockTimeout=${LOCK_MAX_WAIT_MS}`],
  'update-ref',
]
const LOST_RACE = /but expected|reference already exists|unable to resolve reference|File exists|cannot lock references/

/**
 * Moves one of Baton's own refs if it still is at `expected` (undefined: if it does not exist).
 * False means that another writer came first.
 */
export function swapRef(repo: Repo, name: string, next: string, expected: string | undefined): boolean {
  outwaitLock(repo, name)
  const { status, stderr } = runGit(repo, [...UPDATE_REF, name, next, expected ?? ''])
  if (status === 0) return true
  if (LOST_RACE.test(stderr)) return false
  throw new GitError(`git could not move ${name}: ${stderr}`)
}

/** With its reflog. A ref that does not exist is no error. */
export function deleteRef(repo: Repo, name: string): void {
  outwaitLock(repo, name)
  whileDeleting(repo, () => git(repo, [...NO_HOOKS, 'update-ref', '-d', name]))
}

/** Afterwards the ref keeps only its present commit alive. A ref with no reflog is no error. */
export function emptyReflog(repo: Repo, name: string): void {
  outwaitLock(repo, name)
  runGit(repo, ['reflog', 'expire', '--expire=all', '--expire-unreachable=all', name])
}
