import type { Commit } from '../../git/commits.ts'
import type { Clone } from '../../memory/clone.ts'
import { linkTable } from '../../memory/links.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import type { NamedSession } from '../../sessions/current.ts'
import { findSources, readCaptured } from '../../sessions/sources.ts'
import { readSince } from '../../sessions/watching.ts'
import type { Evidence } from '../outline.ts'
import { type Claim, madeAt, writersOf } from './claims.ts'
import { type Finding, findShares, sharesOfSession } from './find-shares.ts'
import { periodOf } from './match.ts'
import { readWork, type Worked } from './read-work.ts'

/** Matches new commits with this machine's recent sessions. */

/** Fewer than the readings that are kept, so that none is read from its start again. */
const MAX_SESSIONS = 25

async function recentWork(clone: Clone, memory: Snapshot, commits: readonly Commit[], isHere: boolean) {
  const starts = commits.flatMap((commit) => (commit.files.length > 0 ? periodOf(commit)[0] : []))
  const sources = starts.length > 0 ? await findSources(clone.repo, { since: Math.min(...starts) }) : []
  return readWork(clone, memory, sources.slice(0, MAX_SESSIONS), { isHere })
}

function claimsAmong(
  sessions: readonly Worked[],
  findings: readonly Finding[],
  evidenceOf: (finding: Finding) => [string, Evidence][],
): Claim[] {
  const found = findings.flatMap(evidenceOf)
  return [...new Set(found.map(([name]) => name))].flatMap((name) => {
    const session = sessions.find((each) => each.name === name)
    const evidence = found.flatMap(([other, one]) => (other === name ? one : []))
    return session ? { session, evidence, shares: sharesOfSession(findings, name) } : []
  })
}

/** For a commit that was just made here. The session that ran it, if one did, comes first. */
export async function claimsOnNewCommit(
  clone: Clone,
  memory: Snapshot,
  made: Omit<Evidence, 'via'>,
  committer: NamedSession | undefined,
): Promise<Claim[]> {
  const sessions = await recentWork(clone, memory, [made.commit], true)
  const works = sessions.map(({ work }) => work)
  const findings = findShares(clone.repo, [made.commit], works, committer?.name)
  const others = claimsAmong(sessions, findings, (finding) =>
    writersOf(finding, () => !committer)
      .filter(([name]) => name !== committer?.name)
      .map(([name, via]) => [name, { ...made, via }]),
  )
  if (!committer) return others
  const shares = sessions.some(({ name }) => name === committer.name)
    ? sharesOfSession(findings, committer.name)
    : undefined
  return [{ session: committer, evidence: [{ ...made, via: 'session' }], shares }, ...others]
}

/** For commits that came with no hook. A session from before `init` is left for `capture --all`. */
export async function claimsOnArrivals(clone: Clone, memory: Snapshot, arrivals: readonly Commit[]): Promise<Claim[]> {
  const links = linkTable(memory)
  const commits = arrivals.filter(({ id }) => links.find(id).length === 0)
  const sessions = await recentWork(clone, memory, commits, false)
  const works = sessions.map(({ work }) => work)
  const since = readSince(clone.repo) ?? Number.POSITIVE_INFINITY
  const watched = sessions.filter(({ source }) => source.modifiedAt >= since || readCaptured(clone.repo, source))
  return claimsAmong(watched, watched.length > 0 ? findShares(clone.repo, commits, works) : [], (finding) =>
    writersOf(finding, () => false).map(([name, via]) => [
      name,
      { commit: finding.commit, via, at: madeAt(finding.commit) },
    ]),
  )
}
