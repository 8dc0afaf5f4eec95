import { join } from 'node:path'
import { linkArrivals } from '../capture/refresh-links.ts'
import { carryLinks, linkCommits } from '../capture/store-links.ts'
import { type Commit, readCommits } from '../git/commits.ts'
import { movesUpTo } from '../git/reflog.ts'
import { markIfUnrecorded, recordBranches } from '../links/branches.ts'
import { claimsOnNewCommit } from '../links/content/recent.ts'
import { findPicked, findRedone } from '../links/copies.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { REF_HOOK } from '../queue/git-event.ts'
import type { GitJob } from '../queue/job.ts'
import { rememberRewrites } from '../queue/rewrites.ts'
import { currentSession } from '../sessions/current.ts'
import { logOnce } from '../sessions/problems.ts'
import { admitCommitter, findVisitors } from '../sessions/visits/find.ts'
import { writtenAt } from '../util/files.ts'
import { jobsForHeadMove } from './head-move.ts'

const FETCH_DEADLINE_MS = 15_000
const PULL_TAKES_MS = 5 * 60_000

async function afterCommit(clone: Clone, job: GitJob, commit: Commit): Promise<void> {
  const moves = movesUpTo(clone.repo, commit.id)
  const how = moves[0]?.how
  // A fast-forward makes no commit, so there is nothing to link.
  if (job.hook === 'post-merge' && !how?.includes('Merge made by')) return
  const memory = await readMemory(clone)
  const isPick = how ? /^(cherry-pick|commit \(cherry-pick\))/.test(how) : commit.authoredAt !== commit.committedAt
  const picked = isPick ? findPicked(memory, commit) : []
  if (picked.length > 0) return carryLinks(clone, picked)
  if (commit.parents.length === 1) await carryLinks(clone, findRedone(memory, commit, moves))

  const own = currentSession(clone.repo, job.env)
  if (!own && how && !/^commit(?! \(cherry-pick\))/.test(how)) return
  await findVisitors(clone)
  if (own) await admitCommitter(clone, own)
  const made = { commit, at: Date.parse(job.time), branch: job.branch }
  for (const claim of await claimsOnNewCommit(clone, memory, made, own)) await linkCommits(clone, claim)
}

async function afterPull(clone: Clone): Promise<void> {
  const { fetchIfDue } = await import('../memory/sync/sync.ts')
  const { status, line } = await fetchIfDue(clone, { deadlineMs: FETCH_DEADLINE_MS })
  if (status === 'failed') logOnce(clone.repo, 'worker', line, 'fetch')
  await recordBranches(clone)
}

/** `git pull --rebase` runs post-rewrite and not post-merge. */
function followsFetch({ repo }: Clone, { time }: GitJob): boolean {
  const fetchedAt = writtenAt(join(repo.gitDir, 'FETCH_HEAD')) ?? 0
  return Math.abs(Date.parse(time) - fetchedAt) < PULL_TAKES_MS
}

/** What a git hook asked for. */
export async function runGitJob(clone: Clone, job: GitJob): Promise<void> {
  const { hook, rewrites, commit: tip, branch: name } = job
  if (hook === REF_HOOK) {
    for (const usual of jobsForHeadMove(clone.repo, job)) await runGitJob(clone, usual)
    return
  }
  if (hook === 'pre-push') {
    await linkArrivals(clone)
    return recordBranches(clone, job.pushed)
  }
  if (hook === 'post-rewrite') {
    rememberRewrites(clone.repo, rewrites)
    await carryLinks(
      clone,
      rewrites.map(([from, to]) => ({ from: [from], to, via: 'rewrite' })),
    )
  } else if (tip) {
    for (const commit of readCommits(clone.repo, [tip]).values()) await afterCommit(clone, job, commit)
  }
  if (hook === 'post-merge' || (hook === 'post-rewrite' && followsFetch(clone, job))) await afterPull(clone)
  if (tip && name) markIfUnrecorded(clone, await readMemory(clone), { name, tip })
}
