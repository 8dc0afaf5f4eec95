import { type Commit, patchIds } from '../git/commits.ts'
import { isAncestor } from '../git/refs.ts'
import type { Repo } from '../git/repo.ts'
import { type BranchRecord, pathsHash } from '../memory/branch-records.ts'
import type { Link } from '../memory/links.ts'
import { groupBy } from '../util/collections.ts'
import type { Carry } from './carry.ts'

/** The commits that are the one match of a recorded branch: the same patch, on top of its base. */
export function findSquashes(
  repo: Repo,
  records: readonly BranchRecord[],
  linksOf: (commit: string) => Link[],
  commits: readonly Commit[],
): Carry[] {
  if (records.length === 0) return []
  const withPaths = groupBy(commits, ({ files }) => pathsHash(files))
  const isSettled = ({ commits: own }: BranchRecord, { id }: Commit) =>
    own.includes(id) || linksOf(id).some(({ from = '' }) => own.includes(from))
  const open = records
    .map((record) => ({ record, alike: withPaths.get(record.paths) ?? [] }))
    .filter(({ record, alike }) => alike.length > 0 && !alike.some((commit) => isSettled(record, commit)))
  const patches = patchIds(repo, [...new Set(open.flatMap(({ alike }) => alike.map(({ id }) => id)))])
  const matches = open.flatMap(({ record, alike }) => {
    const [only, ...more] = alike.filter(
      ({ id }) => patches.get(id) === record.patch && id !== record.base && isAncestor(repo, record.base, id),
    )
    const sessions = new Set(record.commits.flatMap((id) => linksOf(id)).map(({ session }) => session))
    return only && more.length === 0 ? { from: record.commits, to: only.id, sessions, record } : []
  })
  // A rebased branch has several fingerprints that match. The one with all their sessions is
  // taken; if none has all, the match is in doubt.
  return [...groupBy(matches, ({ to }) => to).values()].flatMap((rivals) => {
    const all = new Set(rivals.flatMap(({ sessions }) => [...sessions]))
    const fullest = rivals.findLast(({ sessions }) => sessions.size === all.size)
    return fullest ? { from: fullest.from, to: fullest.to, via: 'squash', record: fullest.record } : []
  })
}
