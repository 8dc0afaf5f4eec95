import { readEvents } from '../memory/event.ts'
import { dayLog } from '../memory/paths.ts'
import type { Session } from '../memory/session-file.ts'
import { readSessionsNamed } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { DAY_MS } from '../util/time.ts'
import type { Intent } from './state/intent.ts'
import { statusOf } from './state/progress.ts'

const MAX_DAYS = 90

/** A commit's link names the workflow. It is in the log of one of the days on which the workflow ran. */
function linksTo(memory: Snapshot, { id, first, head, progress }: Intent) {
  const last = statusOf(progress) === 'running' ? Date.now() : Date.parse(head.event.time)
  const count = Math.min(MAX_DAYS, Math.ceil((last - Date.parse(first.event.time)) / DAY_MS) + 1)
  const days = Array.from({ length: Math.max(1, count) }, (_, ago) => new Date(last - ago * DAY_MS).toISOString())
  return readEvents(memory, ...days.map(dayLog)).filter(({ data }) => data.intent === id)
}

/** The sessions that recorded something in the workflow or committed during it, by name, as far as they are stored. */
export function sessionsOf(memory: Snapshot, intent: Intent): Map<string, Session | undefined> {
  const events = [...intent.events, ...linksTo(memory, intent)].flatMap(({ session, time }) =>
    session ? { session, time } : [],
  )
  const stored = events.length > 0 ? readSessionsNamed(memory, events) : []
  return new Map(events.map(({ session }) => [session, stored.find(({ name }) => name === session)]))
}
