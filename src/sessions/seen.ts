import { existsSync, rmSync, statSync } from 'node:fs'
import * as z from 'zod/mini'
import { listFolder, readJson, writeAtomically } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'

/** What the hooks have seen of each session. It is local, and holds none of the session's text. */

export const SessionRef = z.object({ agent: z.string(), id: z.string() })
export type SessionRef = z.infer<typeof SessionRef>

const Seen = z.object({
  ...SessionRef.shape,
  transcript: z.optional(z.string()),
  /** The work tree that it ran in. */
  root: z.string(),
  /** Times are in milliseconds since the epoch. */
  firstHookAt: z.number(),
  lastHookAt: z.number(),
  /** Its last start or resume. */
  openedAt: z.optional(z.number()),
  /** The last prompt that a person typed. */
  lastPromptAt: z.optional(z.number()),
  captureAskedAt: z.optional(z.number()),
  /** Why it ended, until it shows life again. */
  ended: z.optional(z.string()),
  /** A compaction was announced, and its end has not been seen. */
  compacting: z.optional(z.boolean()),
  /** A brief waits for the hook that can deliver it. */
  briefDue: z.optional(z.enum(['start', 'compact'])),
  /** It has had a brief, in an agent that keeps it. */
  briefed: z.optional(z.boolean()),
  /** The session that was cleared to open this one. */
  cleared: z.optional(SessionRef),
})
export type Seen = z.infer<typeof Seen>

export const isSameSession = (a: SessionRef, b: SessionRef | undefined): boolean =>
  a.agent === b?.agent && a.id === b.id

/** A file name for the session, whatever its id holds. */
export const keyOf = ({ agent, id }: SessionRef): string => `${agent}.${id.replace(/[^\w-]/g, '_').slice(0, 128)}`

/** A file in the folder that holds the rest of one session's local state. */
export const sessionStatePath = (repo: Repo, session: SessionRef, ...file: string[]): string =>
  localPath(repo, 'sessions', keyOf(session), ...file)

const parseSeen = (path: string) => Seen.safeParse(readJson(path)).data

export const readSeen = (repo: Repo, session: SessionRef): Seen | undefined =>
  parseSeen(localPath(repo, 'seen', keyOf(session)))

export function writeSeen(repo: Repo, seen: Seen): void {
  writeAtomically(localPath(repo, 'seen', keyOf(seen)), JSON.stringify(seen))
}

/** The files of a local folder, the last written first. */
export function newestFirst(repo: Repo, folder: string): string[] {
  return listFolder(localPath(repo, folder))
    .map((name) => localPath(repo, folder, name))
    .map((path) => ({ path, writtenAt: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.writtenAt - a.writtenAt)
    .map(({ path }) => path)
}

/** The sessions whose hooks fired last, newest first. */
export const recentlySeen = (repo: Repo, limit: number): Seen[] =>
  newestFirst(repo, 'seen')
    .slice(0, limit)
    .flatMap((path) => parseSeen(path) ?? [])

const terminalPath = (repo: Repo, agent: string, terminal = 'unknown') =>
  localPath(repo, 'terminals', keyOf({ agent, id: terminal }))

/** The session last used in one running copy of an agent, which is how a clear finds what it replaced. */
export const readTerminal = (repo: Repo, agent: string, terminal: string | undefined): SessionRef | undefined =>
  SessionRef.safeParse(readJson(terminalPath(repo, agent, terminal))).data

export function writeTerminal(repo: Repo, terminal: string | undefined, { agent, id }: SessionRef): void {
  writeAtomically(terminalPath(repo, agent, terminal), JSON.stringify({ agent, id }))
}

export const isPrivate = (repo: Repo, session: SessionRef): boolean =>
  existsSync(localPath(repo, 'private', keyOf(session)))

export function setPrivate(repo: Repo, session: SessionRef, kept: boolean): void {
  const path = localPath(repo, 'private', keyOf(session))
  if (kept) writeAtomically(path, '', { durable: true })
  else rmSync(path, { force: true })
}
