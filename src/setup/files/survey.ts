import { indexedPaths } from '../../git/indexed.ts'
import type { Repo } from '../../git/repo.ts'
import type { Installable } from '../../harness/harness.ts'
import { type Target, targetsOf } from './targets.ts'

export type TrackedTarget = Target & { tracked: boolean }

/** The files that these installables go in, in one worktree. */
export function survey(worktree: Repo, installables: readonly Installable[]): TrackedTarget[] {
  const targets = targetsOf(worktree.root, installables)
  const indexed = indexedPaths(
    worktree,
    targets.flatMap(({ gitPath }) => gitPath ?? []),
  )
  // A committed link can lead anywhere, so what lies behind one counts as tracked.
  const links = indexedPaths(
    worktree,
    targets.flatMap(({ name, gitPath }) => (gitPath ? [] : name.split('/').slice(0, 1))),
  )
  const isBehindLink = (name: string) => [...links].some((link) => `${name}/`.startsWith(`${link}/`))
  return targets.map((target) => ({
    ...target,
    tracked: target.gitPath ? indexed.has(target.gitPath) : isBehindLink(target.name),
  }))
}
