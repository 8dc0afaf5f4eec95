import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readText } from '../util/files.ts'
import { peekRef } from './peek-ref.ts'
import type { Repo } from './repo.ts'
import { fieldsOf, git, runGit, tryGit } from './run.ts'

export interface Head {
  /** Missing before the first commit. */
  commit?: string
  /** Missing when HEAD is detached. */
  branch?: string
}

export function readHead(repo: Repo): Head {
  const [, named, short] = /^ref: (refs\/heads\/(\S+))\n$/.exec(readText(join(repo.gitDir, 'HEAD')) ?? '') ?? []
  const seen = named && peekRef(repo, named)
  if (seen) return { commit: seen.id, branch: short }

  const [commit, ref] = tryGit(repo, ['rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD', '--'])?.split('\n') ?? []
  const branch = /^refs\/heads\/(.+)/.exec(ref ?? tryGit(repo, ['symbolic-ref', '-q', 'HEAD']) ?? '')?.[1]
  return { commit, branch }
}

/** The top folders of this clone's worktrees, this one first. */
export function worktreeRoots(repo: Repo): string[] {
  if (!existsSync(join(repo.commonDir, 'worktrees'))) return [repo.root]
  const listed = git(repo, ['worktree', 'list', '--porcelain']).matchAll(/^worktree (.+)$/gm)
  return [...new Set([repo.root, ...[...listed].map((match) => match[1] ?? repo.root)])]
}

/** Those of the paths that git tracks as ordinary files: no symlink counts. */
export function trackedFiles(repo: Repo, paths: readonly string[]): string[] {
  const listed = fieldsOf(tryGit(repo, ['ls-files', '--stage', '-z', '--', ...paths]) ?? '')
  return paths.filter((path) => listed.some((entry) => entry.startsWith('100') && entry.endsWith(`\t${path}`)))
}

const STATUS_DEADLINE_MS = 1000

/** Tracked files with uncommitted changes. None where a huge work tree makes asking slow. */
export function changedFiles(repo: Repo): string[] {
  const args = ['status', '--porcelain', '-z', '--untracked-files=no', '--no-renames', '--ignore-submodules']
  return fieldsOf(tryGit(repo, args, { timeoutMs: STATUS_DEADLINE_MS }) ?? '').map((entry) => entry.slice(3))
}

/** Changed, staged and untracked files. */
export const uncommittedPaths = (repo: Repo): string[] =>
  fieldsOf(git(repo, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=normal'])).map((entry) =>
    entry.slice(3),
  )

/** Those of the paths that are in the index, as a file or as a symbolic link. */
export const indexedPaths = (repo: Repo, paths: readonly string[]): Set<string> =>
  new Set(paths.length > 0 ? fieldsOf(git(repo, ['ls-files', '-z', '--', ...paths])) : [])

/** Those of the paths that `git add` would refuse. */
export function ignoredPaths(repo: Repo, paths: readonly string[]): string[] {
  // check-ignore takes no pathspec magic, not even `literal`.
  const options = { input: paths.map((path) => `${path}\0`).join(''), env: { GIT_LITERAL_PATHSPECS: '0' } }
  return fieldsOf(runGit(repo, ['check-ignore', '-z', '--stdin'], options).stdout.toString())
}
