import { join } from 'node:path'
import { readText } from '../util/files.ts'
import type { Repo } from './repo.ts'
import { git, linesOf } from './run.ts'
import { type GitSettings, isEnabled } from './settings.ts'

export const revList = (repo: Repo, options: readonly string[], tip: string, except?: string): string[] =>
  linesOf(git(repo, ['rev-list', ...options, tip, ...(except ? [`^${except}`] : []), '--']))

export const isPartialClone = (settings: GitSettings): boolean =>
  settings.has('extensions.partialclone') ||
  [...settings.keys()].some((key) => /^remote\..+\.promisor$/.test(key) && isEnabled(settings, key))

/** What a partial clone lacks of this history, beyond that of a commit known to be complete. */
export const missingObjects = (repo: Repo, tip: string, complete?: string, commits = -1): string[] =>
  revList(repo, ['--objects', '--no-object-names', '--missing=print', `--max-count=${commits}`], tip, complete).flatMap(
    (line) => (line.startsWith('?') ? line.slice(1) : []),
  )

export const rootCommits = (repo: Repo, tip: string): string[] => revList(repo, ['--max-parents=0'], tip)

/** The commits at which a shallow clone ends. Deepening it changes them, and moves no ref. */
export const shallowBoundary = (repo: Repo): string[] => linesOf(readText(join(repo.commonDir, 'shallow')) ?? '')

/** Whether a shallow clone lacks the parents of one of these commits, which then seems to have added every file. */
export function lacksParents(repo: Repo, commits: readonly string[]): boolean {
  const boundary = new Set(shallowBoundary(repo))
  const hasParent = (commit: string) => /^tree \w+\nparent /.test(git(repo, ['cat-file', 'commit', commit]))
  return commits.some((commit) => boundary.has(commit) && hasParent(commit))
}

/** Whether a shallow clone has only the newer part of this history. */
export const isCutShort = (repo: Repo, tip: string): boolean =>
  shallowBoundary(repo).length > 0 && lacksParents(repo, rootCommits(repo, tip))

export const treeOf = (repo: Repo, commit: string): string => git(repo, ['rev-parse', `${commit}^{tree}`])

/** The subjects of the commits that `except` lacks, oldest first. */
export const subjectsOf = (repo: Repo, tip: string, except?: string): string[] =>
  revList(repo, ['--reverse', '--no-merges', '--format= %s'], tip, except).flatMap((line) =>
    line.startsWith(' ') ? line.slice(1) : [],
  )
