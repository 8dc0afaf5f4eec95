import { relative, sep } from 'node:path'
import { findRepo, type Repo } from '../git/repo.ts'
import { worktreeRoots } from '../git/work-tree.ts'

/** This clone's worktrees that are still on the disk, this one first. */
export const worktreesOf = (repo: Repo): Repo[] =>
  worktreeRoots(repo)
    .flatMap((root) => findRepo(root) ?? [])
    .filter((found, index, all) => all.findIndex(({ root }) => root === found.root) === index)
    .filter((found, index) => index === 0 || found.commonDir === repo.commonDir)

/** A path as the user is shown it: from the top of the worktree that they are in. */
export const shownPath = (repo: Repo, path: string): string => relative(repo.root, path).replaceAll(sep, '/')
