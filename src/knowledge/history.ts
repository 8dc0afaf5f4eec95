import { unstoredLinks } from '../links/copies.ts'
import { readBranchRecords } from '../memory/branch-records.ts'
import type { Clone } from '../memory/clone.ts'
import {
  type Decision,
  readSupersessions,
  recordedDecisions,
  type Supersession,
  supersessionsAmong,
} from '../memory/decisions.ts'
import { inOrder } from '../memory/event.ts'
import { readMemory } from '../memory/intake.ts'
import { textId } from '../memory/item-ids.ts'
import { keysOfLink, type Link, type LinkEvent, linkRow, linkTable, readLinkEvents } from '../memory/links.ts'
import { readSessionsNamed } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { warnIfNotFetched } from '../memory/sync/state.ts'
import type { Table } from '../memory/table.ts'
import { awaitWorker } from '../queue/await-worker.ts'
import type { Job } from '../queue/job.ts'
import { queuedEvents } from '../queue/waiting.ts'
import { addWarning } from '../util/warnings.ts'
import type { CodeEvidence, Subject } from './standing/subject.ts'

/** What `log` and `why` both work from. */
export interface History extends CodeEvidence {
  clone: Clone
  memory: Snapshot
  /** The links of the commits in question, in full. */
  linksOf(commits: readonly string[]): LinkEvent[]
  isLinked(commit: string): boolean
  /** Recorded, and still waiting for their commit. */
  queued: Decision[]
  supersessions: readonly Supersession[]
}

const LINKING_DEADLINE_MS = 5000

const makesLinks = (job: Job) => job.kind === 'git' && job.hook !== 'pre-push' && job.hook !== 'post-merge'

/** Waits for a commit that is still being linked. A squash or a copy among `inQuestion` gets its links at once. */
export async function openHistory(clone: Clone, inQuestion: readonly string[] = []): Promise<History> {
  if (!(await awaitWorker(clone.repo, LINKING_DEADLINE_MS, makesLinks)))
    addWarning('Some commits are not linked to their sessions yet. `baton doctor` lists them.')
  const memory = await readMemory(clone)
  warnIfNotFetched(clone)
  return historyAt(clone, memory, inQuestion)
}

function sessionTexts(memory: Snapshot, subjects: readonly Subject[]): Map<string, string[]> {
  const named = subjects.flatMap(({ session, startedAt }) => (session ? { session, time: startedAt } : []))
  const sessions = named.length > 0 ? readSessionsNamed(memory, named) : []
  return new Map(sessions.map(({ name, title, items }) => [name, [title, ...items.map(({ text }) => text)]]))
}

/** The stored links alone, which are read only if they are asked for. */
export function evidenceAt(memory: Snapshot, { mayLag }: { mayLag: boolean }): CodeEvidence {
  let table: Table<Link> | undefined
  function linksBy(key = ''): Link[] {
    table ??= linkTable(memory, { mayLag })
    return table.find(key)
  }
  return {
    links: { ofDecision: linksBy, ofSession: linksBy },
    branchRecords: () => (mayLag && table?.lags ? [] : readBranchRecords(memory)),
    sessionTexts: (subjects) => sessionTexts(memory, subjects),
  }
}

/** Like `openHistory`, with no wait for the worker. */
export function historyAt(clone: Clone, memory: Snapshot, inQuestion: readonly string[] = []): History {
  const stored = linkTable(memory)
  const unstored = unstoredLinks(memory, stored, inQuestion)
  const linksBy = (key = '') => [
    ...stored.find(key),
    ...unstored.map(linkRow).filter((link) => keysOfLink(link).includes(key)),
  ]
  const queued = recordedDecisions(queuedEvents(clone.repo))
  return {
    clone,
    memory,
    queued,
    supersessions: [...readSupersessions(memory), ...supersessionsAmong(queued)],
    links: { ofDecision: linksBy, ofSession: linksBy },
    branchRecords: () => readBranchRecords(memory),
    sessionTexts: (subjects) => sessionTexts(memory, subjects),
    isLinked: (commit) => linksBy(commit).length > 0,
    linksOf: (commits) => [
      ...readLinkEvents(memory, [...new Set(commits)].flatMap(stored.find).sort(inOrder)),
      ...unstored.filter(({ commit }) => commits.includes(commit)),
    ],
  }
}

/** The decisions as a link carries them, which a later distillation may have worded otherwise. */
export function decisionsOfLink({ data, time, author, email, agent, session, branch }: LinkEvent): Decision[] {
  return data.decisions.map((decision) => ({
    ...decision,
    aliases: decision.inferred ? [textId(session, decision.text)] : undefined,
    time,
    author,
    email,
    agent,
    session,
    branch,
    files: data.files,
  }))
}
