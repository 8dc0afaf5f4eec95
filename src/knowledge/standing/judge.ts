import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Branches } from '../../git/branches.ts'
import { walkCommits } from '../../git/commits.ts'
import { wasDeleted } from '../../git/file-history.ts'
import { areChangesLost } from '../../git/lost-changes.ts'
import { existingCommits, reachedFrom, revertedAmong, wasCopiedInto } from '../../git/reach.ts'
import { type Departure, formerTips, hasOwnCommits, readDepartures } from '../../git/reflog.ts'
import type { Repo } from '../../git/repo.ts'
import type { Head } from '../../git/work-tree.ts'
import { findSquashes } from '../../links/squashes.ts'
import { DAY_MS } from '../../util/time.ts'
import { withNamedMerges } from './named-merges.ts'
import type { CodeState as State } from './standing.ts'
import type { CodeEvidence, Subject, Verdict } from './subject.ts'

/** What git says of every commit that the subjects name. */
interface Evidence {
  repo: Repo
  branches: Branches
  mainTips: string[]
  allTips: string[]
  existing: Set<string>
  merged: Set<string>
  reachable: Set<string>
  /** Unmerged, and in the checked-out branch. */
  checkedOut: Set<string>
  reverted: Set<string>
  departure(branch: string): Departure | undefined
}

function gather(repo: Repo, branches: Branches, head: Head, subjects: readonly Subject[]): Evidence {
  const here = head.commit ? [head.commit] : []
  const mainTips = branches.tips.get(branches.main ?? '') ?? here
  const allTips = [...new Set([...here, ...[...branches.tips.values()].flat()])]
  const named = subjects.flatMap(({ commits, sessionCommits, madeAt, branch = '' }) =>
    [
      ...commits,
      ...sessionCommits,
      madeAt ?? [],
      branch === branches.main ? [] : (branches.tips.get(branch) ?? []),
    ].flat(),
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

  const live = [
    ...new Set(subjects.flatMap(({ commits, sessionCommits, isReport }) => (isReport ? sessionCommits : commits))),
  ].filter((commit) => reachable.has(commit))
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
  const checkedOut = reachedFrom(
    repo,
    here,
    live.filter((commit) => !merged.has(commit)),
  )
  let departures: Map<string, Departure> | undefined
  const departure = (branch: string) => {
    departures ??= readDepartures(repo)
    return departures.get(branch)
  }
  return {
    repo,
    branches,
    mainTips,
    allTips,
    existing: new Set(existing),
    merged,
    reachable,
    checkedOut,
    reverted,
    departure,
  }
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
  if (!tip) return left ? 'abandoned' : 'elsewhere'
  const state = stateOfTip(tip, evidence)
  // Commits that are here only because the main branch was once further on say nothing of their own branch.
  const wasRewound = () => reachedFrom(repo, formerTips(repo, evidence.branches.main ?? ''), [tip]).size > 0
  return state === 'abandoned' && !left && wasRewound() ? 'elsewhere' : state
}

/** Whether the main branch has all of a branch that still exists, and not merely because that has no commit yet. */
function isWhollyMerged({ branch = '', madeAt }: Subject, { repo, branches, merged }: Evidence): boolean {
  const tips = branches.tips.get(branch) ?? []
  return madeAt !== undefined && tips.length > 0 && tips.every((tip) => merged.has(tip)) && hasOwnCommits(repo, branch)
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
  if (subject.isReport && stateOfCommits(sessionCommits, evidence) === 'reverted') return 'reverted'
  if (wasDropped(subject, evidence)) return 'dropped'
  if (branch === undefined || branch === 'HEAD' || branch === (evidence.branches.main ?? head.branch)) return 'current'
  if (!evidence.branches.tips.has(branch) && branch !== head.branch) return stateOfDeletedBranch(subject, evidence)
  if (commits.length > 0) return 'on-branch'
  return stateOfCommits(sessionCommits, evidence) === 'merged' || isWhollyMerged(subject, evidence)
    ? 'merged'
    : 'on-branch'
}

const FILES_TRACED = 5
const CLOCK_SKEW_MS = DAY_MS

function areFilesGone(repo: Repo, head: Head, { files, time }: Subject): boolean {
  const tip = head.commit
  if (!tip || files.length === 0 || files.some((file) => existsSync(join(repo.root, file)))) return false
  const since = new Date(Date.parse(time) - CLOCK_SKEW_MS).toISOString()
  return files.slice(0, FILES_TRACED).every((file) => wasDeleted(repo, tip, file, since))
}

function verdictsOf(repo: Repo, branches: Branches, head: Head, subjects: readonly Subject[]): Verdict[] {
  const evidence = gather(repo, branches, head, subjects)
  return subjects.map((subject) => {
    const { branch, commits, sessionCommits } = subject
    const state = stateOf(subject, evidence, head)
    const own = commits.length > 0 ? commits : sessionCommits
    const landed = own.findLast((id) => evidence.merged.has(id)) ?? own.findLast((id) => evidence.reachable.has(id))
    const isHere =
      state === 'on-branch' && (branch === head.branch || commits.some((id) => evidence.checkedOut.has(id)))
    return { state, landed, isHere }
  })
}

const SQUASHES_SEARCHED = 300

/** A fresh clone has no link yet for a squash, and knows it by the record of its branch. */
function withRecordedSquashes(
  repo: Repo,
  branches: Branches,
  head: Head,
  subjects: readonly Subject[],
  { branchRecords }: CodeEvidence,
): Verdict[] {
  const verdicts = verdictsOf(repo, branches, head, subjects)
  const absent = new Set(subjects.flatMap(({ commits }, at) => (verdicts[at]?.state === 'elsewhere' ? commits : [])))
  const records = absent.size > 0 ? branchRecords().filter(({ commits }) => commits.some((id) => absent.has(id))) : []
  const main = branches.tips.get(branches.main ?? '')
  if (records.length === 0 || !main) return verdicts
  const recent = walkCommits(repo, ['--no-merges', `--max-count=${SQUASHES_SEARCHED}`, ...main])
  const squashes = findSquashes(repo, records, () => [], recent)
  if (squashes.length === 0) return verdicts
  const withSquashes = (commits: string[]) => [
    ...commits,
    ...squashes.flatMap(({ from, to }) => (from.some((id) => commits.includes(id)) ? to : [])),
  ]
  const squashed = subjects.map((subject) => ({
    ...subject,
    commits: withSquashes(subject.commits),
    sessionCommits: withSquashes(subject.sessionCommits),
  }))
  return verdictsOf(repo, branches, head, squashed)
}

/** How each subject stands in git, in the same order. Its commits speak first, and then the messages of merges. */
export function judge(
  repo: Repo,
  branches: Branches,
  head: Head,
  subjects: readonly Subject[],
  evidence: CodeEvidence,
): Verdict[] {
  const byCommits = withRecordedSquashes(repo, branches, head, subjects, evidence)
  return withNamedMerges(repo, branches, subjects, byCommits, evidence).map((verdict, at) => {
    const subject = subjects[at]
    const isOnMain = verdict.state === 'current' || verdict.state === 'merged'
    return isOnMain && subject && areFilesGone(repo, head, subject) ? { ...verdict, state: 'files-gone' } : verdict
  })
}
