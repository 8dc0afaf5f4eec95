import type { Repo } from '../../git/repo.ts'
import { indexedPaths } from '../../git/work-tree.ts'
import type { Installable } from '../../harness/harness.ts'
import { withFolders } from '../../util/roots.ts'
import { type Target, targetsOf } from './targets.ts'

export type TrackedTarget = Target & { tracked: boolean }

/**
 * The files that these installables go in, in one worktree. What is in a submodule counts as tracked,
 * and so does what lies behind a committed link that leaves the project.
 */
export function survey(worktree: Repo, installables: readonly Installable[]): TrackedTarget[] {
  const targets = targetsOf(worktree.root, installables)
  const pathsOf = ({ gitPath, name }: Target) => withFolders(gitPath ?? name)
  const indexed = indexedPaths(worktree, [...new Set(targets.flatMap((target) => pathsOf(target).slice(0, 1)))])
  return targets.map((target) => ({ ...target, tracked: pathsOf(target).some((path) => indexed.has(path)) }))
}
