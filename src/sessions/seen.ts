import type { Repo } from '../git/repo.ts'
import { localPath, newestFiles } from '../memory/local.ts'
import { readJson, writeAtomically } from '../util/files.ts'
import { withLock } from '../util/lock.ts'
import { isSessionRef, type SessionRef, sessionKey } from './session-ref.ts'

/** What the hooks have seen of each session. It is local, and holds none of the session's text. */

export interface Seen extends SessionRef {
  transcript?: string
  /** The work tree that it ran in. */
  root: string
  /** Times are in milliseconds since the epoch. */
  firstHookAt: number
  lastHookAt: number
  /** Its last start or resume. */
  openedAt?: number
  /** The last prompt that a person typed. */
  lastPromptAt?: number
  /** How many a person has typed. */
  prompts?: number
  captureAskedAt?: number
  /** Why it ended. It is cleared if the session becomes active again. */
  ended?: string
  /** A compaction was announced, and its end has not been seen. */
  compacting?: boolean
  /** A brief waits for the hook that can deliver it. */
  briefDue?: 'start' | 'compact'
  /** It has had a brief, in an agent that keeps it. */
  briefed?: boolean
  /** The session that was cleared to open this one. */
  cleared?: SessionRef
}

/** The end of a turn asks for a capture no more often than this. */
export const STOP_CAPTURE_INTERVAL_MS = 10 * 60_000

function parseSeen(path: string): Seen | undefined {
  const value = readJson(path)
  return isSessionRef(value) && 'lastHookAt' in value ? (value as Seen) : undefined
}

export const readSeen = (repo: Repo, session: SessionRef): Seen | undefined =>
  parseSeen(localPath(repo, 'seen', sessionKey(session)))

export function writeSeen(repo: Repo, seen: Seen): void {
  writeAtomically(localPath(repo, 'seen', sessionKey(seen)), JSON.stringify(seen))
}

const LOCK_MAX_WAIT_MS = 1000

/** Some agents do not wait for one hook before they start the next, and the later write would undo the earlier. */
export async function withSeenLock<Result>(repo: Repo, task: () => Promise<Result>): Promise<Result> {
  let running: Promise<Result> | undefined
  const run = () => (running ??= task())
  // Where the lock cannot be written the task still runs, and its own writes report the cause.
  return withLock(localPath(repo, 'seen.lock'), LOCK_MAX_WAIT_MS, run).catch(run)
}

/** The sessions whose hooks fired last, newest first. */
export const recentlySeen = (repo: Repo, limit: number): Seen[] =>
  newestFiles(repo, 'seen')
    .slice(0, limit)
    .flatMap((path) => parseSeen(path) ?? [])

const terminalPath = (repo: Repo, agent: string, terminal = 'unknown') =>
  localPath(repo, 'terminals', sessionKey({ agent, id: terminal }))

/** The session last used in one running copy of an agent, which is how a clear finds what it replaced. */
export function readTerminal(repo: Repo, agent: string, terminal: string | undefined): SessionRef | undefined {
  const value = readJson(terminalPath(repo, agent, terminal))
  return isSessionRef(value) ? value : undefined
}

export function writeTerminal(repo: Repo, terminal: string | undefined, { agent, id }: SessionRef): void {
  writeAtomically(terminalPath(repo, agent, terminal), JSON.stringify({ agent, id }))
}

const CLEARS_FOLLOWED = 20

/** The session that was cleared to open this one, the one that was cleared to open that, and so on. */
export function clearedSessions(repo: Repo, session: SessionRef | undefined, most = CLEARS_FOLLOWED): SessionRef[] {
  const cleared = session && most > 0 ? readSeen(repo, session)?.cleared : undefined
  return cleared ? [cleared, ...clearedSessions(repo, cleared, most - 1)] : []
}
