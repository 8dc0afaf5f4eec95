import { listCommits, sinceOption } from '../git/commits.ts'
import type { Clone } from '../memory/clone.ts'
import { readLinks } from '../memory/links.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { readUnlinks } from '../memory/unlinks.ts'
import { queuedJobs } from '../queue/waiting.ts'
import { named } from '../sessions/current.ts'
import { isPrivate } from '../sessions/private.ts'
import { readSource } from '../sessions/read-transcript.ts'
import { findSources, type Source } from '../sessions/sources.ts'
import { copiesAmong, findArrivals } from './arrivals.ts'
import { transcriptCommitsIn } from './transcript-commits.ts'

export interface Unlinked {
  /** Commits whose job is still queued, and copies of linked commits that the worker has not seen yet. */
  queued: string[]
  /** Commits that a transcript shows a session making. */
  missed: { commit: string; source: Source }[]
  /** Recent commits of this branch with no evidence, as any commit made without an agent. */
  unexplained: string[]
}

const MAX_SESSIONS = 50
const MAX_COMMITS = 200

/** The commits since that time which have no link. */
export async function findUnlinked(clone: Clone, memory: Snapshot, since: number): Promise<Unlinked> {
  const { repo } = clone
  const linked = new Set(readLinks(memory).map(({ commit }) => commit))
  for (const { commit } of readUnlinks(memory)) linked.add(commit)
  const isNew = (commit: string) => !linked.has(commit) && linked.add(commit)
  const arrivals = findArrivals(clone)
  const queued = [
    ...queuedJobs(repo).flatMap((job) => (job.kind === 'git' && job.hook !== 'post-merge' && job.commit) || []),
    ...(arrivals ? copiesAmong(memory, arrivals) : []).map(({ to }) => to),
  ].filter(isNew)

  const forgotten = memory.forgotten()
  const missed: Unlinked['missed'] = []
  for (const source of (await findSources(repo, { since })).slice(0, MAX_SESSIONS)) {
    const commits = transcriptCommitsIn(clone, (await readSource(clone, source)).turns).filter(({ commit }) =>
      isNew(commit.id),
    )
    if (isPrivate(repo, source) || forgotten.has(named(source).name)) continue
    missed.push(...commits.map(({ commit }) => ({ commit: commit.id, source })))
  }
  const mine = ['--no-merges', '--fixed-strings', `--committer=<${clone.person.email}>`, `--max-count=${MAX_COMMITS}`]
  return { queued, missed, unexplained: listCommits(repo, [...mine, sinceOption(since + 999), 'HEAD']).filter(isNew) }
}
