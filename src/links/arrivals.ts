import { join } from 'node:path'
import { type Branch, listBranches } from '../git/branches.ts'
import { type Commit, walkCommits } from '../git/commits.ts'
import type { Repo } from '../git/repo.ts'
import { asLines, linesOf } from '../git/run.ts'
import type { Clone } from '../memory/clone.ts'
import { type Link, linkTable } from '../memory/links.ts'
import { localPath } from '../memory/local.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import type { Table } from '../memory/table.ts'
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

/** The memory's branch shares no commit with these, so git would walk all of it in search of one. */
export const listCodeBranches = ({ repo, config }: Clone): Branch[] =>
  listBranches(repo).filter(({ name }) => `refs/heads/${name}` !== config['memory.remote_ref'])

/** The tips of the code's branches that were committed to last, here and on the remotes. */
export const codeTips = (clone: Clone): string[] =>
  [...new Set(listCodeBranches(clone).map(({ tip }) => tip))].slice(0, MAX_TIPS)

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
function findFiltered(repo: Repo, links: Table<Link>): Carry[] {
  const path = join(repo.commonDir, 'filter-repo', 'commit-map')
  if ((writtenAt(path) ?? 0) <= (writtenAt(searchedPath(repo)) ?? 0)) return []
  const linked = new Set([...links].map(({ commit }) => commit))
  return parseRewrites(readText(path) ?? '')
    .filter(([from, to]) => linked.has(from) && !linked.has(to) && /[^0]/.test(to))
    .map(([from, to]) => ({ from: [from], to, via: 'rewrite' }))
}

/** The copies of linked commits among the arrivals. It writes nothing. */
export function copiesAmong(memory: Snapshot, { commits }: Arrivals): Carry[] {
  const links = linkTable(memory)
  if (links.size === 0) return []
  const carries = findFiltered(memory.repo, links)
  const unexplained = () =>
    commits.filter(({ id }) => links.find(id).length === 0 && !carries.some(({ to }) => to === id))
  carries.push(...findRebased(memory, links, unexplained()))
  const rest = unexplained()
  return rest.length > 0 ? [...carries, ...findByLines(memory.repo, [...links], rest)] : carries
}
