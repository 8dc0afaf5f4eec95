import { existsSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { UserError } from '../errors.ts'
import { readText } from '../files.ts'

export interface Repo {
  /** The top of this work tree. */
  root: string
  gitDir: string
  /** Shared by all the worktrees of a clone. */
  commonDir: string
}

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

export function requireRepo(start: string): Repo {
  const repo = findRepo(start)
  if (!repo) throw new UserError(`${start} is not in a git repository: go to your project, or run \`git init\`.`)
  return repo
}
