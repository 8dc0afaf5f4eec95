import type { Clone } from '../memory/clone.ts'
import { type LogLine, logLinesOf } from '../memory/daily.ts'
import { ordered, readEvents } from '../memory/event.ts'
import { dayLog, dayOf, decisionLog } from '../memory/paths.ts'
import { QUOTE_NOTICE, quoted } from '../memory/quote.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { queuedEvents } from '../queue/waiting.ts'
import { listSessions } from './list.ts'

interface Day {
  /** `YYYY-MM-DD`, in UTC. */
  day: string
  entries: LogLine[]
}

/** A day's log, with the sessions that are only on this machine and those that went on from an earlier day. */
export async function readDay(clone: Clone, memory: Snapshot, day: string): Promise<Day> {
  const since = `${day}T00:00:00.000Z`
  const rows = await listSessions(clone, memory, { since }, Number.MAX_SAFE_INTEGER)
  const sessions = rows
    .filter(({ startedAt, endedAt }) => dayOf(startedAt) === day || dayOf(endedAt) === day)
    .map((row) => ({ ...row, branch: row.branch ?? undefined }))
  const events = ordered([...readEvents(memory, dayLog(day), decisionLog(day)), ...queuedEvents(clone.repo)])
  return {
    day,
    entries: logLinesOf(sessions, events).filter(({ kind, time }) => kind === 'session' || dayOf(time) === day),
  }
}

export function describeDay({ day, entries }: Day): string {
  if (entries.length === 0) return `Nothing is recorded for ${day} (UTC).`
  const lines = entries.map(({ kind, id, time, author, agent, text }) => {
    const when = time.slice(dayOf(time) === day ? 11 : 0, 16).replace('T', ' ')
    return `- ${when} ${author}${agent ? ` (${agent})` : ''}, ${kind} ${id}: ${text}`
  })
  return `Baton memory for ${day} (UTC). ${QUOTE_NOTICE}\n\n${quoted(lines.join('\n'))}`
}
