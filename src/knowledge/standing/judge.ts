import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Branches } from '../../git/branches.ts'
import { walkCommits } from '../../git/commits.ts'
import { wasDeleted } from '../../git/file-history.ts'
import { areChangesLost } from '../../git/lost-changes.ts'
import { existingCommits, reachedFrom, revertedAmong, wasCopiedInto } from '../../git/reach.ts'
import { type Departure, readDepartures } from '../../git/reflog.ts'
import type { Repo } from '../../git/repo.ts'
import type { Head } from '../../git/work-tree.ts'
import { findSquashes } from '../../links/squashes.ts'
import type { BranchRecord } from '../../memory/branch-records.ts'
import { DAY_MS } from '../../util/time.ts'
import type { Standing } from './standing.ts'
import type { Subject } from './subject.ts'

type State = Standing['state']

/** What git says of every commit that the subjects name. */
interface Evidence {
  repo: Repo
  branches: Branches
  mainTips: string[]
  allTips: string[]
  existing: Set<string>
  merged: Set<string>
  reachable: Set<string>
  reverted: Set<string>
  departure(branch: string): Departure | undefined
}

function gather(repo: Repo, branches: Branches, head: Head, subjects: readonly Subject[]): Evidence {
  const here = head.commit ? [head.commit] : []
  const mainTips = branches.tips.get(branches.main ?? '') ?? here
  const allTips = [...new Set([...here, ...[...branches.tips.values()].flat()])]
  const named = subjects.flatMap(({ commits, sessionCommits, madeAt }) =>
    [...commits, ...sessionCommits, madeAt ?? []].flat(),
  )
  const existing = existingCommits(repo, [...new Set(named)])
  const merged = reachedFrom(repo, mainTips, existing)
  const reachable = new Set([
    ...merged,
    ...reachedFrom(
      repo,
      allTips,
      existing.filter((commit) => !merged.has(commit)),
    ),
  ])

  const live = [...new Set(subjects.flatMap(({ commits }) => commits))].filter((commit) => reachable.has(commit))
  const ownTips = subjects.flatMap(({ branch }) => branches.tips.get(branch ?? '') ?? [])
  // A commit on main counts as reverted only by a revert on main or on the current branch, not on
  // someone's unmerged one.
  const reverted = new Set([
    ...revertedAmong(
      repo,
      [...mainTips, ...here],
      live.filter((commit) => merged.has(commit)),
    ),
    ...revertedAmong(
      repo,
      [...ownTips, ...here],
      live.filter((commit) => !merged.has(commit)),
    ),
  ])
  let departures: Map<string, Departure> | undefined
  const departure = (branch: string) => {
    departures ??= readDepartures(repo)
    return departures.get(branch)
  }
  return { repo, branches, mainTips, allTips, existing: new Set(existing), merged, reachable, reverted, departure }
}

/** The standing, judged by the commits that are still on some branch. Undefined if none is. */
function stateOfCommits(commits: readonly string[], { merged, reachable, reverted }: Evidence): State | undefined {
  // After a squash or a rebase the originals may linger on their branch, and it is main's copy that counts.
  const inMain = commits.filter((commit) => merged.has(commit))
  const live = inMain.length > 0 ? inMain : commits.filter((commit) => reachable.has(commit))
  if (live.length === 0) return undefined
  return live.every((commit) => reverted.has(commit)) ? 'reverted' : inMain.length > 0 ? 'merged' : 'on-branch'
}

/** The standing, judged by what became of the last commit of a deleted branch. */
function stateOfTip(tip: string, { repo, mainTips, allTips }: Evidence): State {
  if (reachedFrom(repo, mainTips, [tip]).size > 0) return 'merged'
  if (reachedFrom(repo, allTips, [tip]).size > 0) return 'on-branch'
  return mainTips.some((main) => wasCopiedInto(repo, main, tip)) ? 'merged' : 'abandoned'
}

function stateOfDeletedBranch(
  { branch = '', commits, sessionCommits, madeAt, isOwn }: Subject,
  evidence: Evidence,
): State {
  const { repo, existing, reachable } = evidence
  const ofSession = commits.length === 0 ? stateOfCommits(sessionCommits, evidence) : undefined
  if (ofSession) return ofSession
  // The reflog is used only for this person's decisions, since a teammate's branch may have the same name.
  const left = isOwn ? evidence.departure(branch) : undefined
  if (left && !left.hadCommits && commits.length === 0) return 'abandoned'
  const stranded = [madeAt ?? '', ...sessionCommits, ...commits].findLast(
    (commit) => existing.has(commit) && !reachable.has(commit),
  )
  const tip = existingCommits(repo, left ? [left.tip] : [])[0] ?? stranded
  if (tip) return stateOfTip(tip, evidence)
  return left ? 'abandoned' : 'elsewhere'
}

/** Whether the commits and their changes are gone from a branch that still exists, or were left on a detached HEAD. */
function wasDropped({ branch = 'HEAD', commits }: Subject, { repo, branches, existing, allTips }: Evidence): boolean {
  // A commit that this clone lacks may be a copy that has yet to be fetched.
  const isKnown = commits.length > 0 && commits.every((commit) => existing.has(commit))
  return isKnown && (branch === 'HEAD' || branches.tips.has(branch)) && areChangesLost(repo, commits, allTips)
}

function stateOf(subject: Subject, evidence: Evidence, head: Head): State {
  const { branch, commits, sessionCommits } = subject
  const byCommits = stateOfCommits(commits, evidence)
  if (byCommits) return byCommits
  if (wasDropped(subject, evidence)) return 'dropped'
  if (branch === undefined || branch === 'HEAD' || branch === (evidence.branches.main ?? head.branch)) return 'current'
  if (!evidence.branches.tips.has(branch) && branch !== head.branch) return stateOfDeletedBranch(subject, evidence)
  return commits.length === 0 && stateOfCommits(sessionCommits, evidence) === 'merged' ? 'merged' : 'on-branch'
}

const FILES_TRACED = 5
const CLOCK_SKEW_MS = DAY_MS

function areFilesGone(repo: Repo, head: Head, { files, time }: Subject): boolean {
  const tip = head.commit
  if (!tip || files.length === 0 || files.some((file) => existsSync(join(repo.root, file)))) return false
  const since = new Date(Date.parse(time) - CLOCK_SKEW_MS).toISOString()
  return files.slice(0, FILES_TRACED).every((file) => wasDeleted(repo, tip, file, since))
}

function statesOf(repo: Repo, branches: Branches, head: Head, subjects: readonly Subject[]): State[] {
  const evidence = gather(repo, branches, head, subjects)
  return subjects.map((subject) => {
    const state = stateOf(subject, evidence, head)
    return (state === 'current' || state === 'merged') && areFilesGone(repo, head, subject) ? 'files-gone' : state
  })
}

const SQUASHES_SEARCHED = 300

/**
 * How each subject stands in git, in the same order.
 * A fresh clone has no link yet for a squash, and knows it only by the record of its branch.
 */
export function judge(
  repo: Repo,
  branches: Branches,
  head: Head,
  subjects: readonly Subject[],
  branchRecords: () => readonly BranchRecord[],
): State[] {
  const states = statesOf(repo, branches, head, subjects)
  const absent = new Set(subjects.flatMap(({ commits }, at) => (states[at] === 'elsewhere' ? commits : [])))
  const records = absent.size > 0 ? branchRecords().filter(({ commits }) => commits.some((id) => absent.has(id))) : []
  const main = branches.tips.get(branches.main ?? '')
  if (records.length === 0 || !main) return states
  const recent = walkCommits(repo, ['--no-merges', `--max-count=${SQUASHES_SEARCHED}`, ...main])
  const squashes = findSquashes(repo, records, [], recent)
  if (squashes.length === 0) return states
  const withSquashes = (commits: string[]) => [
    ...commits,
    ...squashes.flatMap(({ from, to }) => (from.some((id) => commits.includes(id)) ? to : [])),
  ]
  const squashed = subjects.map((subject) => ({
    ...subject,
    commits: withSquashes(subject.commits),
    sessionCommits: withSquashes(subject.sessionCommits),
  }))
  return statesOf(repo, branches, head, squashed)
}
