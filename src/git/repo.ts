import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { UserError } from '../util/errors.ts'
import { readText } from '../util/files.ts'
import { isInside } from '../util/roots.ts'

export interface Repo {
  /** The top of this work tree. */
  root: string
  gitDir: string
  /** Shared by all the worktrees of a clone. */
  commonDir: string
}

/** Unlike `stat`, `existsSync` does not throw for a path that leads through a file or cannot be read. */
const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory()

function gitDirOf(folder: string): string | undefined {
  const dotGit = join(folder, '.git')
  const isLink = statSync(dotGit, { throwIfNoEntry: false })?.isFile()
  const gitDir = isLink ? resolve(folder, (readText(dotGit) ?? '').replace(/^gitdir:/, '').trim()) : dotGit
  return existsSync(join(gitDir, 'HEAD')) ? gitDir : undefined
}

/** Looks upwards on the file system, since the quickest hooks cannot afford to start git. */
export function findRepo(start: string): Repo | undefined {
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory()) return undefined
  for (let root = realpathSync(start); ; root = dirname(root)) {
    const gitDir = gitDirOf(root)
    if (gitDir) return { root, gitDir, commonDir: resolve(gitDir, readText(join(gitDir, 'commondir'))?.trim() ?? '.') }
    if (root === dirname(root)) return undefined
  }
}

/** The repository that holds a path, which need not exist. That of a submodule's own folder is the submodule. */
export const repoHolding = (path: string): Repo | undefined =>
  isFolder(path) || path === dirname(path) ? findRepo(path) : repoHolding(dirname(path))

export function requireRepo(start: string): Repo {
  const repo = findRepo(start)
  if (!repo) throw new UserError(`${start} is not in a git repository: go to your project, or run \`git init\`.`)
  return repo
}

/** A path typed in some folder, as git and the memory name it. The top of the work tree is ''. */
export function pathInRepo(repo: Repo, folder: string, typed: string): string {
  const inRepo = (path: string) => relative(repo.root, path).split(sep).join('/')
  const isOutside = (path: string) => /^\.\.(\/|$)/.test(path) || isAbsolute(path)
  const absolute = resolve(folder, typed)
  const path = isOutside(inRepo(absolute)) && existsSync(absolute) ? inRepo(realpathSync(absolute)) : inRepo(absolute)
  if (isOutside(path)) throw new UserError(`${typed} is outside this repository.`)
  return path
}

/** The repository whose history has a path typed in `folder`: `around`, unless the path leads into one inside it. */
export function repoOfTyped(folder: string, typed: string, around = findRepo(folder)): Repo {
  const inner = repoHolding(dirname(resolve(folder, typed)))
  return inner && (!around || isInside(around.root, inner.root)) ? inner : (around ?? requireRepo(folder))
}

/** The work tree around the folder, if that belongs to this clone, and otherwise the one given. */
export function workTreeAt(repo: Repo, folder: string): Repo {
  const found = findRepo(folder)
  return found?.commonDir === repo.commonDir ? found : repo
}
