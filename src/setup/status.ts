import { type ModelUsage, modelUsage } from '../capture/model/usage.ts'
import { HARNESSES } from '../harness/registry.ts'
import type { Clone } from '../memory/clone.ts'
import { sharedRemote } from '../memory/remote.ts'
import { sessionTable } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { listSharers, type Sharer } from '../memory/sync/sharers.ts'
import { notFetched } from '../memory/sync/state.ts'
import { failedFiles, queuedFiles } from '../queue/waiting.ts'
import { type Listed, listSessions } from '../recall/list.ts'
import { type Injected, readInjected } from '../recall/tell/told.ts'
import { pickedUpHandovers, type WaitingHandover, waitingHandovers } from '../recall/waiting-handovers.ts'
import { currentSession } from '../sessions/current.ts'
import { lastFired } from '../sessions/fired-hooks.ts'
import { readProblems } from '../sessions/problems.ts'
import { type Position, positionOf } from '../workflow/session/position.ts'

export interface Status {
  root: string
  /** The tip of the memory, or null if there is none. */
  memory: string | null
  sessions: number
  /** Among the most recent sessions, those that are not stored. */
  pending: number
  last: Listed | null
  /** When each agent's hooks last ran here. */
  lastHook: Record<string, string>
  /** What hooks have told the calling session, or else the one that they last spoke to. */
  injected: Injected | null
  queued: number
  failed: number
  problems: number
  /** What the distilling model has cost today, or null where none is in use. */
  model: ModelUsage | null
  /** The remote that this clone shares with, or null. */
  remote: string | null
  /** Who has shared and who has not, as of the last fetch. */
  team: Sharer[]
  /** Where the caller's workflow stands, or null. */
  workflow: Position | null
  /** Those that wait for anyone, newest first. */
  handovers: WaitingHandover[]
  /** This person's handovers that someone has lately picked up. */
  pickedUp: ReturnType<typeof pickedUpHandovers>
  /** Why this clone cannot tell what memory its remote has, or null. */
  notFetched: string | null
}

export async function readStatus(clone: Clone, memory: Snapshot): Promise<Status> {
  const { repo } = clone
  const stored = sessionTable(memory)
  const recent = await listSessions(clone, memory, {}, undefined, stored)
  const lastHooks = HARNESSES.map(({ name }) => [name, Object.values(lastFired(repo, name)).sort().at(-1)])
  return {
    root: repo.root,
    memory: memory.tip ?? null,
    sessions: stored.size,
    pending: recent.filter(({ status }) => status === 'pending').length,
    last: recent[0] ?? null,
    lastHook: Object.fromEntries(lastHooks.filter(([, time]) => time)),
    injected: readInjected(repo, currentSession(repo)) ?? null,
    queued: queuedFiles(repo).length,
    failed: failedFiles(repo).length,
    problems: readProblems(repo).length,
    model: modelUsage(repo, clone.config) ?? null,
    remote: sharedRemote(clone) ?? null,
    team: listSharers(clone),
    workflow: (await positionOf(memory, currentSession(repo))) ?? null,
    notFetched: notFetched(clone) ?? null,
    handovers: waitingHandovers(clone, memory),
    pickedUp: pickedUpHandovers(clone, memory),
  }
}
