import { longRead } from './long-read.ts'
import type { Repo } from './repo.ts'
import { linesOf, tryGit } from './run.ts'

/** What a range of the user's commits changes as a whole. */

/** The branch that a typed revision names, without its remote. */
export function branchNamedBy(repo: Repo, revision: string): string | undefined {
  const ref = tryGit(repo, ['rev-parse', '--verify', '-q', '--symbolic-full-name', '--end-of-options', revision])
  return /^refs\/(?:heads|remotes\/[^/]+)\/(?!HEAD$)(.+)/.exec(ref ?? '')?.[1]
}

/** The commits that `head` has and the bases lack, oldest first, without merges. */
export async function commitsBeyond(repo: Repo, head: string, bases: readonly string[]): Promise<string[]> {
  const excluded = bases.map((base) => `^${base}`)
  return linesOf((await longRead(repo, ['rev-list', '--reverse', '--no-merges', head, ...excluded, '--'])).output)
}

const DIFF_DEADLINE_MS = 5000
const MAX_DIFF_LENGTH = 4_000_000

/** The lines that a change removes or rewrites, and the heading of each function that it reaches into. */
export function touchedLines(repo: Repo, base: string, head: string): string[] {
  const args = ['-c', 'core.bigFileThreshold=1m', 'diff-tree', '-r', '-U0', '--no-ext-diff', '--no-textconv']
  const diff = tryGit(repo, [...args, base, head], { timeoutMs: DIFF_DEADLINE_MS }) ?? ''
  return diff.slice(0, MAX_DIFF_LENGTH).match(/^(?:-(?!-- )|@@ ).*/gm) ?? []
}
