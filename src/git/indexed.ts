import type { Repo } from './repo.ts'
import { fieldsOf, git, runGit } from './run.ts'

/** Those of the paths that are in the index, as a file or as a symbolic link. */
export const indexedPaths = (repo: Repo, paths: readonly string[]): Set<string> =>
  new Set(paths.length > 0 ? fieldsOf(git(repo, ['ls-files', '-z', '--', ...paths])) : [])

/** Those of the paths that `git add` would refuse. */
export function ignoredPaths(repo: Repo, paths: readonly string[]): string[] {
  // check-ignore takes no pathspec magic, not even `literal`.
  const options = { input: paths.map((path) => `${path}\0`).join(''), env: { GIT_LITERAL_PATHSPECS: '0' } }
  return fieldsOf(runGit(repo, ['check-ignore', '-z', '--stdin'], options).stdout.toString())
}
