import { join } from 'node:path'
import { listBranches } from '../git/branches.ts'
import { type Commit, walkCommits } from '../git/commits.ts'
import type { Repo } from '../git/repo.ts'
import { asLines, linesOf } from '../git/run.ts'
import type { Clone } from '../memory/clone.ts'
import { type Link, readLinks } from '../memory/links.ts'
import { localPath } from '../memory/local.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { parseRewrites } from '../queue/rewrites.ts'
import { readText, writeAtomically, writtenAt } from '../util/files.ts'
import type { Carry } from './carry.ts'
import { findByLines } from './content/copied.ts'
import { findRebased } from './copies.ts'

/** The commits that have come to any branch since the last search. */
export interface Arrivals {
  tips: string[]
  /** Oldest first, without merges. */
  commits: Commit[]
}

const MAX_TIPS = 200
const MAX_COMMITS = 200

// The pre-push hook starts Node for a tip that this file lacks.
const searchedPath = (repo: Repo) => localPath(repo, 'tips', 'searched')

/** The tips of the code's branches that were committed to last, here and on the remotes. */
export function codeTips({ repo, config }: Clone): string[] {
  const code = listBranches(repo).filter(({ name }) => `refs/heads/${name}` !== config['memory.remote_ref'])
  return [...new Set(code.map(({ tip }) => tip))].slice(0, MAX_TIPS)
}

/** Undefined if no branch has moved. */
export function findArrivals(clone: Clone): Arrivals | undefined {
  const tips = codeTips(clone)
  const searched = linesOf(readText(searchedPath(clone.repo)))
  const moved = tips.filter((tip) => !searched.includes(tip))
  if (moved.length === 0) return undefined
  const limits = ['--ignore-missing', '--no-merges', '--date-order', '--reverse', `--max-count=${MAX_COMMITS}`]
  return { tips, commits: walkCommits(clone.repo, [...limits, ...moved, ...searched.map((tip) => `^${tip}`)]) }
}

export const noteSearched = (repo: Repo, { tips }: Arrivals): void => writeAtomically(searchedPath(repo), asLines(tips))

/** `git filter-repo` runs no hook, and leaves a list of what it made of each commit. */
function findFiltered(repo: Repo, links: readonly Link[]): Carry[] {
  const path = join(repo.commonDir, 'filter-repo', 'commit-map')
  if ((writtenAt(path) ?? 0) <= (writtenAt(searchedPath(repo)) ?? 0)) return []
  const linked = new Set(links.map(({ commit }) => commit))
  return parseRewrites(readText(path) ?? '')
    .filter(([from, to]) => linked.has(from) && !linked.has(to) && /[^0]/.test(to))
    .map(([from, to]) => ({ from: [from], to, via: 'rewrite' }))
}

/** The copies of linked commits among the arrivals. It writes nothing. */
export function copiesAmong(memory: Snapshot, { commits }: Arrivals): Carry[] {
  const links = readLinks(memory)
  if (links.length === 0) return []
  const carries = findFiltered(memory.repo, links)
  function unexplained(): Commit[] {
    const explained = new Set([...links.map(({ commit }) => commit), ...carries.map(({ to }) => to)])
    return commits.filter(({ id }) => !explained.has(id))
  }
  carries.push(...findRebased(memory, links, unexplained()))
  return [...carries, ...findByLines(memory.repo, links, unexplained())]
}
