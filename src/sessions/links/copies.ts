import { listBranches } from '../../git/branch-list.ts'
import { type Commit, listCommits, type Move, patchIds, readCommits, walkCommits } from '../../git/commits.ts'
import { isAncestor } from '../../git/refs.ts'
import { groupBy } from '../../group.ts'
import { type BranchRecord, pathsHash, readBranchRecords } from '../../memory/branch-records.ts'
import { type Link, type LinkEvent, readLinkEvents, readLinks } from '../../memory/links.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { firstOf, type Table } from '../../memory/table.ts'
import { isTrunk } from './branches.ts'
import { authoredHash, type Carry, combined } from './ledger.ts'

/** Finds the commits that repeat linked ones where no hook said so: squashes, and picks. It writes nothing. */

const MOST_SEARCHED = 1000

/** The links of other commits with this one's author and date. */
function namesakesOf(memory: Snapshot, byAuthored: Map<string | undefined, Link[]>, commit: Commit): LinkEvent[] {
  const links = byAuthored.get(authoredHash(commit)) ?? []
  return readLinkEvents(
    memory,
    links.filter((link) => link.commit !== commit.id),
  )
}

const byAuthored = (links: readonly Link[]) => groupBy(links, ({ authored }) => authored)

const pickOf = (commit: Commit, sources: readonly LinkEvent[]): Carry[] =>
  sources.length > 0
    ? [{ from: [...new Set(sources.map((link) => link.commit))], to: commit.id, via: 'cherry-pick' }]
    : []

/** For a commit known to be a cherry-pick. Resolving a conflict changes its patch, and leaves its subject. */
export function findPicked(memory: Snapshot, commit: Commit): Carry[] {
  const namesakes = namesakesOf(memory, byAuthored(readLinks(memory)), commit)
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

/** For a commit that makes the same change as those which `git reset` had just taken off its branch. */
export function findRedone(memory: Snapshot, commit: Commit, [, ...before]: readonly Move[]): Carry[] {
  const { repo } = memory
  const resets = before.findIndex(({ how }) => !how.startsWith('reset: '))
  const [tip, parent] = [before[resets]?.to, commit.parents[0]]
  if (resets < 1 || !tip || !parent) return []
  const patch = patchIds(repo, [commit.id]).get(commit.id)
  if (!patch || patchIds(repo, [tip], parent).get(tip) !== patch) return []
  const from = listCommits(repo, ['--reverse', `--max-count=${MOST_SEARCHED}`, tip, `^${parent}`])
  return [{ from, to: commit.id, via: 'squash' }]
}

/** As a forge's "rebase and merge" makes them: the same author, date and patch, committed later or by another. */
function findRebased(memory: Snapshot, links: readonly Link[], commits: readonly Commit[]): Carry[] {
  const linked = new Set(links.map(({ commit }) => commit))
  const index = byAuthored(links)
  const candidates = commits
    .filter((one) => one.committedAt !== one.authoredAt || one.committerEmail !== one.authorEmail)
    .filter((one) => !linked.has(one.id) && index.has(authoredHash(one)))
  const patches = patchIds(
    memory.repo,
    candidates.map(({ id }) => id),
  )
  return candidates.flatMap((commit) => {
    const patch = patches.get(commit.id)
    const sources = namesakesOf(memory, index, commit).filter(({ data }) => patch && data.patch === patch)
    return pickOf(commit, sources)
  })
}

function findSquashes(memory: Snapshot, links: readonly Link[], commits: readonly Commit[]): Carry[] {
  const { repo } = memory
  const linksOf = groupBy(links, ({ commit }) => commit)
  const withPaths = groupBy(commits, ({ files }) => pathsHash(files))
  const isSettled = ({ commits: own }: BranchRecord, { id }: Commit) =>
    own.includes(id) || linksOf.get(id)?.some(({ from = '' }) => own.includes(from))
  const open = readBranchRecords(memory)
    .map((record) => ({ record, alike: withPaths.get(record.paths) ?? [] }))
    .filter(({ record, alike }) => alike.length > 0 && !alike.some((commit) => isSettled(record, commit)))
  const patches = patchIds(repo, [...new Set(open.flatMap(({ alike }) => alike.map(({ id }) => id)))])
  const matches = open.flatMap(({ record, alike }) => {
    const [only, ...more] = alike.filter(
      ({ id }) => patches.get(id) === record.patch && id !== record.base && isAncestor(repo, record.base, id),
    )
    const sessions = new Set(record.commits.flatMap((id) => linksOf.get(id) ?? []).map(({ session }) => session))
    return only && more.length === 0 ? { from: record.commits, to: only.id, sessions } : []
  })
  // A branch that was rebased matches more than once. Two branches of different sessions are in doubt.
  return [...groupBy(matches, ({ to }) => to).values()].flatMap((rivals) => {
    const all = new Set(rivals.flatMap(({ sessions }) => [...sessions]))
    const fullest = rivals.findLast(({ sessions }) => sessions.size === all.size)
    return fullest ? { from: fullest.from, to: fullest.to, via: 'squash' } : []
  })
}

export const trunkTips = (memory: Snapshot): string[] => [
  ...new Set(
    listBranches(memory.repo)
      .filter(isTrunk)
      .map(({ tip }) => tip),
  ),
]

/** Among the newest commits that these tips reach, and the `older` ones. */
export function findCopies(
  memory: Snapshot,
  links: readonly Link[],
  tips: readonly string[],
  older: readonly Commit[] = [],
): Carry[] {
  if (links.length === 0) return []
  const newest =
    tips.length > 0 ? walkCommits(memory.repo, ['--no-merges', `--max-count=${MOST_SEARCHED}`, ...tips]) : []
  const commits = [...new Map([...newest, ...older].map((commit) => [commit.id, commit])).values()]
  const squashes = findSquashes(memory, links, commits)
  const rest = commits.filter(({ id }) => !squashes.some(({ to }) => to === id))
  return [...squashes, ...findRebased(memory, links, rest)]
}

function carriedLinks(memory: Snapshot, links: readonly Link[], { from, via }: Carry, { id, files }: Commit) {
  const sources = links.filter((link) => from.includes(link.commit))
  const bySession = new Map<string, LinkEvent>()
  for (const link of readLinkEvents(memory, sources)) {
    const carried = { ...link.data, via, from: link.commit, files }
    const first = bySession.get(link.session)?.data ?? carried
    bySession.set(link.session, { ...link, commit: id, data: combined(first, carried) })
  }
  return [...bySession.values()]
}

/** The links that these commits take over as copies, where none is stored yet, as in a fresh clone. */
export function unstoredLinks(memory: Snapshot, stored: Table<Link>, ids: readonly string[]): LinkEvent[] {
  const unlinked = firstOf(ids, MOST_SEARCHED, (id) => stored.find(id).length === 0)
  if (stored.size === 0 || unlinked.length === 0) return []
  const paths = new Set(readBranchRecords(memory).map((record) => record.paths))
  const suspects = [...readCommits(memory.repo, unlinked).values()].filter(
    (commit) => stored.find(authoredHash(commit)).length > 0 || paths.has(pathsHash(commit.files)),
  )
  if (suspects.length === 0) return []
  const links = [...stored]
  return findCopies(memory, links, trunkTips(memory), suspects).flatMap((carry) => {
    const commit = suspects.find(({ id }) => id === carry.to)
    return commit ? carriedLinks(memory, links, carry, commit) : []
  })
}
