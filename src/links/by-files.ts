import type { Turn } from '../conversation/turn.ts'
import { sinceOption, walkCommits } from '../git/commits.ts'
import { worktreeRoots } from '../git/work-tree.ts'
import type { Clone } from '../memory/clone.ts'
import { type Link, readLinkEvents, readLinks } from '../memory/links.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { type NamedSession, named } from '../sessions/current.ts'
import { isForeign, readSource, rootsOf } from '../sessions/read-transcript.ts'
import { findSources, type Source } from '../sessions/sources.ts'
import { isInside } from '../util/roots.ts'
import { DAY_MS, recency } from '../util/time.ts'
import { type Evidence, outlineOf } from './outline.ts'
import { uncommittedEdits } from './steps.ts'
import { transcriptCommitsIn } from './transcript-commits.ts'

/** Finds the sessions behind a commit that a person typed. */

const RECENT_MS = DAY_MS
const MAX_SESSIONS = 20
const MAX_EARLIER_COMMITS = 300

/** When each file was last committed before this commit, if that was recent. */
function lastCommitted({ repo }: Clone, links: readonly Link[], { commit, at }: Evidence): Map<string, number> {
  const limits = [sinceOption(at - RECENT_MS), `--max-count=${MAX_EARLIER_COMMITS}`, '--reverse']
  const linkedAt = new Map(links.map(({ commit, time, from }) => [commit, from ? 0 : Date.parse(time)]))
  const earlier = commit.parents.length > 0 ? walkCommits(repo, [...limits, ...commit.parents]) : []
  // This uses the author date, since a rebase gives an old commit a new commit date.
  return new Map(
    earlier.flatMap(({ id, files, authoredAt }) => files.map((file) => [file, linkedAt.get(id) || authoredAt])),
  )
}

/** Leaves out edits made in other worktrees, where the same path is a different file. */
function withoutOtherWorktrees({ repo }: Clone, turns: readonly Turn[]): Turn[] {
  const roots = worktreeRoots(repo).sort((a, b) => b.length - a.length)
  const isHere = (path: string) => (roots.find((root) => isInside(root, path)) ?? repo.root) === repo.root
  return turns.map((turn) => ({
    ...turn,
    entries: turn.entries.map((entry) =>
      entry.kind === 'edit' && !isHere(entry.path) ? { ...entry, path: '' } : entry,
    ),
  }))
}

/** When the session last edited each of the commit's files, for edits that none of its commits has taken. */
async function editTimes(clone: Clone, memory: Snapshot, links: readonly Link[], source: Source, evidence: Evidence) {
  const conversation = await readSource(clone, source)
  if (isForeign(clone, conversation)) return []
  const turns = withoutOtherWorktrees(clone, conversation.turns).filter(
    ({ startedAt = '' }) => source.modifiedAt <= evidence.at || !(Date.parse(startedAt) > evidence.at),
  )
  const { name } = named(source)
  const linked = readLinkEvents(
    memory,
    links.filter(({ session }) => session === name),
  )
  const commits = { sighted: transcriptCommitsIn(clone, turns), linked, claimed: [evidence] }
  const { steps, marks } = outlineOf(turns, rootsOf(clone, source, conversation), commits)
  const mark = marks.get(evidence.commit.id)
  return [...(mark ? uncommittedEdits(steps, mark) : [])].map(([file, editing]) => {
    return { file, source, at: Date.parse(editing.at(-1)?.turn.endedAt ?? '') || source.modifiedAt }
  })
}

/** For each of the commit's files, the recent session that edited it last since it was last committed. */
export async function sessionsByFiles(clone: Clone, memory: Snapshot, evidence: Evidence): Promise<NamedSession[]> {
  const since = evidence.at - RECENT_MS
  const sources = evidence.commit.files.length > 0 ? await findSources(clone.repo, { since }) : []
  if (sources.length === 0) return []
  const links = readLinks(memory)
  const committedAt = lastCommitted(clone, links, evidence)
  const edits = []
  for (const source of sources.slice(0, MAX_SESSIONS))
    edits.push(...(await editTimes(clone, memory, links, source, evidence)))
  const fresh = edits.filter(({ file, at }) => recency(at) >= Math.max(since, recency(committedAt.get(file) ?? 0)))
  const editors = new Map(fresh.sort((a, b) => a.at - b.at).map(({ file, source }) => [file, source]))
  return [...new Set(editors.values())].map(named)
}
