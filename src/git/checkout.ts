import { readRefs } from './refs.ts'
import type { Repo } from './repo.ts'
import { fieldsOf, git } from './run.ts'

/** Changed, staged and untracked files. */
export const uncommittedPaths = (repo: Repo): string[] =>
  fieldsOf(git(repo, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=normal'])).map((entry) =>
    entry.slice(3),
  )

/** Checks the commit out on a new branch, whose name is numbered if it is taken. Returns the name. */
export function switchToNewBranch(repo: Repo, wanted: string, commit: string): string {
  const taken = readRefs(repo, ['refs/heads'])
  let name = wanted
  for (let count = 2; taken.has(`refs/heads/${name}`); count++) name = `${wanted}-${count}`
  git(repo, ['switch', '--quiet', '--no-track', '--create', name, commit], { env: { GIT_NO_LAZY_FETCH: undefined } })
  return name
}

/** When it was committed, in milliseconds. */
export const committedAt = (repo: Repo, commit: string): number =>
  Number(git(repo, ['rev-list', '--timestamp', '--max-count=1', commit, '--']).split(' ')[0]) * 1000
