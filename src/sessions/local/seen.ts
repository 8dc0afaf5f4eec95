import * as z from 'zod/mini'
import { readJson, writeAtomically } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { localPath, newestFiles } from '../../memory/local.ts'
import { SessionRef, sessionKey } from './session-ref.ts'

/** What the hooks have seen of each session. It is local, and holds none of the session's text. */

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

const parseSeen = (path: string) => Seen.safeParse(readJson(path)).data

export const readSeen = (repo: Repo, session: SessionRef): Seen | undefined =>
  parseSeen(localPath(repo, 'seen', sessionKey(session)))

export function writeSeen(repo: Repo, seen: Seen): void {
  writeAtomically(localPath(repo, 'seen', sessionKey(seen)), JSON.stringify(seen))
}

/** The sessions whose hooks fired last, newest first. */
export const recentlySeen = (repo: Repo, limit: number): Seen[] =>
  newestFiles(repo, 'seen')
    .slice(0, limit)
    .flatMap((path) => parseSeen(path) ?? [])

const terminalPath = (repo: Repo, agent: string, terminal = 'unknown') =>
  localPath(repo, 'terminals', sessionKey({ agent, id: terminal }))

/** The session last used in one running copy of an agent, which is how a clear finds what it replaced. */
export const readTerminal = (repo: Repo, agent: string, terminal: string | undefined): SessionRef | undefined =>
  SessionRef.safeParse(readJson(terminalPath(repo, agent, terminal))).data

export function writeTerminal(repo: Repo, terminal: string | undefined, { agent, id }: SessionRef): void {
  writeAtomically(terminalPath(repo, agent, terminal), JSON.stringify({ agent, id }))
}
