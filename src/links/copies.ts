import { isTrunk, listBranches } from '../git/branches.ts'
import { type Commit, listCommits, patchIds, readCommits } from '../git/commits.ts'
import { shallowBoundary } from '../git/history.ts'
import { readDiffs } from '../git/line-diff.ts'
import { existingCommits, forkPoint } from '../git/reach.ts'
import type { Move } from '../git/reflog.ts'
import { pathsHash, readBranchRecords } from '../memory/branch-records.ts'
import { readCache, writeCache } from '../memory/cache.ts'
import { inOrder } from '../memory/event.ts'
import { type Link, type LinkEvent, linkTable, readLinkEvents } from '../memory/links.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import type { Table } from '../memory/table.ts'
import { readUnlinks, withoutUnlinked } from '../memory/unlinks.ts'
import { firstOf } from '../util/collections.ts'
import { type Carry, carriedLinks } from './carry.ts'
import { linesByPosition } from './carry-lines.ts'
import { authoredHash, mergeLinkData } from './ledger.ts'
import { findSquashes } from './squashes.ts'

/** Finds squashes and cherry-picks of linked commits that no hook reported. It stores no link. */

const MAX_SEARCHED = 1000

/** The links of other commits with this one's author and date. */
function linksWithSameAuthorDate(memory: Snapshot, links: Table<Link>, commit: Commit): LinkEvent[] {
  const others = links.find(authoredHash(commit)).filter((link) => link.commit !== commit.id)
  return readLinkEvents(memory, others)
}

const pickOf = (commit: Commit, sources: readonly LinkEvent[]): Carry[] =>
  sources.length > 0
    ? [{ from: [...new Set(sources.map((link) => link.commit))], to: commit.id, via: 'cherry-pick' }]
    : []

/** For a commit known to be a cherry-pick. Resolving a conflict changes its patch, and leaves its subject. */
export function findPicked(memory: Snapshot, commit: Commit): Carry[] {
  const namesakes = linksWithSameAuthorDate(memory, linkTable(memory), commit)
  if (namesakes.length === 0) return []
  const patch = patchIds(memory.repo, [commit.id]).get(commit.id)
  const samePatch = namesakes.filter(({ data }) => patch && data.patch === patch)
  const originals = readCommits(
    memory.repo,
    namesakes.map((link) => link.commit),
  )
  const sameSubject = namesakes.filter((link) => originals.get(link.commit)?.subject === commit.subject)
  return pickOf(commit, samePatch.length > 0 ? samePatch : sameSubject)
}

const MAX_TIPS_LEFT = 3

/** The commits that HEAD left by a reset or a checkout since it last committed. */
function tipsHeadLeft([, ...before]: readonly Move[]): string[] {
  const lastCommit = before.findIndex(({ how }) => how.startsWith('commit'))
  const since = before.slice(0, lastCommit < 0 ? undefined : lastCommit)
  const tips = since.flatMap(({ how }, at) => (/^(reset|checkout): /.test(how) && before[at + 1]?.to) || [])
  return [...new Set(tips)].slice(0, MAX_TIPS_LEFT)
}

/** For a commit that makes the whole change of the work just left, as after `reset --soft` or `merge --squash`. */
export function findRedone({ repo }: Snapshot, { id, parents }: Commit, moves: readonly Move[]): Carry[] {
  for (const tip of tipsHeadLeft(moves).filter((left) => !parents.includes(left))) {
    const base = forkPoint(repo, tip, parents)
    const patch = base && patchIds(repo, [tip], base).get(tip)
    if (!patch || patch !== patchIds(repo, [id]).get(id)) continue
    const from = listCommits(repo, ['--reverse', `--max-count=${MAX_SEARCHED}`, tip, `^${base}`])
    return [{ from, to: id, via: 'squash' }]
  }
  return []
}

/** For a commit from which files were filtered or renamed: its original is gone, and a file's change is as long as before. */
function filteredFrom({ repo }: Snapshot, commit: Commit, namesakes: readonly LinkEvent[]): LinkEvent[] {
  const withLines = namesakes.filter(({ data }) => data.lines?.length)
  const present = existingCommits(
    repo,
    withLines.map((link) => link.commit),
  )
  const gone = withLines.filter((link) => !present.includes(link.commit))
  const diff = gone.length > 0 ? readDiffs(repo, [commit.id]).get(commit.id) : undefined
  return gone.filter(({ data }) => diff && linesByPosition(data.lines ?? [], diff).length > 0)
}

/** As a forge's "rebase and merge", a stacking tool or a filter makes them: the same author, date and change. */
export function findRebased(memory: Snapshot, links: Table<Link>, commits: readonly Commit[]): Carry[] {
  // The commit at which a shallow clone ends has no files, though its diff adds them all.
  const candidates = commits.filter(
    (one) => one.files.length > 0 && links.find(one.id).length === 0 && links.find(authoredHash(one)).length > 0,
  )
  const patches = patchIds(
    memory.repo,
    candidates.map(({ id }) => id),
  )
  return candidates.flatMap((commit) => {
    const patch = patches.get(commit.id)
    const namesakes = linksWithSameAuthorDate(memory, links, commit)
    const samePatch = namesakes.filter(({ data }) => patch && data.patch === patch)
    return pickOf(commit, samePatch.length > 0 ? samePatch : filteredFrom(memory, commit, namesakes))
  })
}

export const trunkTips = (memory: Snapshot): string[] => [
  ...new Set(
    listBranches(memory.repo)
      .filter(isTrunk)
      .map(({ tip }) => tip),
  ),
]

const NEWEST_COMMITS = 'trunk-commits-1'

/** They are cached, since nearly all were among the newest last time too. Deepening a clone changes its oldest ones. */
function newestCommits({ repo }: Snapshot, tips: readonly string[]): Commit[] {
  const ids = tips.length > 0 ? listCommits(repo, ['--no-merges', `--max-count=${MAX_SEARCHED}`, ...tips]) : []
  const boundary = [...shallowBoundary(repo)].join()
  const cached = readCache<{ boundary: string; commits: Commit[] }>(repo, NEWEST_COMMITS)
  const known = new Map((cached?.boundary === boundary ? cached.commits : []).map((commit) => [commit.id, commit]))
  const unread = readCommits(
    repo,
    ids.filter((id) => !known.has(id)),
  )
  const commits = ids.flatMap((id) => known.get(id) ?? unread.get(id) ?? [])
  if (unread.size > 0) writeCache(repo, NEWEST_COMMITS, { boundary, commits })
  return commits
}

/** Among the newest commits that these tips reach, and the `older` ones. */
export function findCopies(
  memory: Snapshot,
  links: Table<Link>,
  tips: readonly string[],
  older: readonly Commit[] = [],
): Carry[] {
  if (links.size === 0) return []
  const newest = newestCommits(memory, tips)
  const commits = [...new Map([...newest, ...older].map((commit) => [commit.id, commit])).values()]
  const squashes = findSquashes(memory.repo, readBranchRecords(memory), links.find, commits)
  const rest = commits.filter(({ id }) => !squashes.some(({ to }) => to === id))
  return [...squashes, ...findRebased(memory, links, rest)]
}

function linksOfCopy(memory: Snapshot, links: Table<Link>, carry: Carry, { files }: Commit): LinkEvent[] {
  const sources = carry.from.flatMap(links.find).sort(inOrder)
  const bySession = new Map<string, LinkEvent>()
  for (const link of carriedLinks(memory, readLinkEvents(memory, sources), [carry])) {
    const carried = { ...link.data, files }
    bySession.set(link.session, { ...link, data: mergeLinkData(bySession.get(link.session)?.data ?? carried, carried) })
  }
  return withoutUnlinked([...bySession.values()], readUnlinks(memory))
}

/** The links that these commits take over as copies, where none is stored yet, as in a fresh clone. */
export function unstoredLinks(memory: Snapshot, stored: Table<Link>, ids: readonly string[]): LinkEvent[] {
  const unlinked = firstOf(ids, MAX_SEARCHED, (id) => stored.find(id).length === 0)
  if (stored.size === 0 || unlinked.length === 0) return []
  const paths = new Set(readBranchRecords(memory).map((record) => record.paths))
  const suspects = [...readCommits(memory.repo, unlinked).values()].filter(
    (commit) => stored.find(authoredHash(commit)).length > 0 || paths.has(pathsHash(commit.files)),
  )
  if (suspects.length === 0) return []
  return findCopies(memory, stored, trunkTips(memory), suspects).flatMap((carry) => {
    const commit = suspects.find(({ id }) => id === carry.to)
    return commit ? linksOfCopy(memory, stored, carry, commit) : []
  })
}
