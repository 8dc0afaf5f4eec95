import { readCommits } from '../git/commits.ts'
import { reasonForMove } from '../git/reflog.ts'
import type { Repo } from '../git/repo.ts'
import type { GitHook } from '../queue/git-event.ts'
import type { GitJob } from '../queue/job.ts'

/** The reference-transaction hook only knows that HEAD moved. This works out which of the usual hooks git ran for it. */

const AMEND: GitHook[] = ['post-commit', 'post-rewrite']
const JUST_COMMITTED_MS = 60_000

/** For a clone with no reflog, and for a script that words the reflog itself through GIT_REFLOG_ACTION. */
function hooksByParents(repo: Repo, { from, time }: GitJob, to: string): GitHook[] {
  const commits = readCommits(repo, from ? [to, from] : [to])
  const commit = commits.get(to)
  if (!commit || Math.abs(Date.parse(time) - commit.committedAt) > JUST_COMMITTED_MS) return []
  if (commit.parents[0] === from) return ['post-commit']
  const replaced = from && commits.get(from)
  return replaced && replaced.parents.join() === commit.parents.join() && replaced.authoredAt === commit.authoredAt
    ? AMEND
    : []
}

function hooksOf(repo: Repo, job: GitJob, to: string): GitHook[] {
  const reason = reasonForMove(repo, job.from, to)
  if (reason === undefined) return hooksByParents(repo, job, to)
  if (reason.startsWith('commit (amend)')) return AMEND
  if (/^(|cherry-pick: fast-forward|(reset|checkout|branch|clone|am|rebase)\b.*)$/i.test(reason)) return []
  if (/^(commit|cherry-pick|revert)\b/.test(reason)) return ['post-commit']
  return /^(merge|pull)\b/.test(reason) ? ['post-merge'] : hooksByParents(repo, job, to)
}

/** The jobs that the usual hooks would have queued. A reset or a checkout has none. */
export function jobsForHeadMove(repo: Repo, job: GitJob): GitJob[] {
  const { from, commit: to } = job
  if (!to) return []
  return hooksOf(repo, job, to).map((hook) => ({
    ...job,
    hook,
    rewrites: hook === 'post-rewrite' && from ? [[from, to]] : [],
  }))
}
