import { asTheyStand } from '../knowledge/current.ts'
import { itemOfEvent } from '../knowledge/items.ts'
import { labelled } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { type LogLine, logLinesOf } from '../memory/daily.ts'
import { ordered, readEvents } from '../memory/event.ts'
import { dayLog, dayOf, decisionLog } from '../memory/paths.ts'
import { QUOTE_NOTICE, quoted } from '../memory/quote.ts'
import { withReason } from '../memory/recorded.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { queuedEvents } from '../queue/waiting.ts'
import { labelInPlace } from './describe.ts'
import { listSessions } from './list.ts'

interface Day {
  /** `YYYY-MM-DD`, in UTC. */
  day: string
  entries: (LogLine & { label: string })[]
}

/** A day's log, with the sessions that are only on this machine and those that went on from an earlier day. */
export async function readDay(clone: Clone, memory: Snapshot, day: string): Promise<Day> {
  const since = `${day}T00:00:00.000Z`
  const rows = await listSessions(clone, memory, { since }, Number.MAX_SAFE_INTEGER)
  const sessions = rows
    .filter(({ startedAt, endedAt }) => dayOf(startedAt) === day || dayOf(endedAt) === day)
    .map((row) => ({ ...row, branch: row.branch ?? undefined }))
  const events = ordered([...readEvents(memory, dayLog(day), decisionLog(day)), ...queuedEvents(clone.repo)])
  const ofDay = events.filter(({ time }) => dayOf(time) === day)
  const items = await asTheyStand(
    clone,
    memory,
    ofDay.flatMap((event) => itemOfEvent(event) ?? []),
  )
  const entries = logLinesOf(sessions, ofDay).map((line) => {
    const item = items.find(({ id }) => id === line.id)
    return item ? { ...line, text: withReason(item), label: labelInPlace(item) } : { ...line, label: '' }
  })
  return { day, entries }
}

export function describeDay({ day, entries }: Day): string {
  if (entries.length === 0) return `Nothing is recorded for ${day} (UTC).`
  const lines = entries.map(({ kind, id, time, author, agent, text, label }) => {
    const when = time.slice(dayOf(time) === day ? 11 : 0, 16).replace('T', ' ')
    return `- ${when} ${author}${agent ? ` (${agent})` : ''}, ${kind} ${id}: ${labelled(label, text)}`
  })
  return `Baton memory for ${day} (UTC). ${QUOTE_NOTICE}\n\n${quoted(lines.join('\n'))}`
}
