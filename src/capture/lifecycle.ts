import { appendFileSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import type { Clone } from '../memory/clone.ts'
import { NewEvent } from '../memory/event.ts'
import { actorOf, newEvent } from '../memory/mint.ts'
import type { SessionJob } from '../queue/job.ts'
import { named } from '../sessions/current.ts'
import { type SessionRef, sessionStatePath } from '../sessions/session-ref.ts'
import { makeFolder, readJsonLines } from '../util/files.ts'
import { clip, oneLine } from '../util/text.ts'

/**
 * A session's starts, resumes, compactions and ends wait here for its next capture, since none
 * deserves a commit of its own.
 */

const spoolPath = (repo: Repo, session: SessionRef) => sessionStatePath(repo, session, 'events.jsonl')

export function spoolLifecycle(clone: Clone, { id, time, session, lifecycle }: SessionJob): void {
  if (!lifecycle) return
  const data = lifecycle.detail ? { cause: clip(clone.redact(oneLine(lifecycle.detail)), 60) } : {}
  const event = { ...newEvent(actorOf(clone, named(session)), lifecycle.type, data, id), time }
  makeFolder(sessionStatePath(clone.repo, session))
  // The leading newline ends any line that a killed process left half written.
  appendFileSync(spoolPath(clone.repo, session), `\n${JSON.stringify(event)}`, { flush: true })
}

export const spooledLifecycle = (repo: Repo, session: SessionRef): NewEvent[] =>
  readJsonLines(spoolPath(repo, session)).flatMap((line) => NewEvent.safeParse(line).data ?? [])
