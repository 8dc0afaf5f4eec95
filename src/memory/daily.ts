import { compareText } from '../util/text.ts'
import type { AuditEvent } from './event.ts'
import { decisionsOf, diaryOf, withReason } from './recorded.ts'
import type { SessionRow } from './sessions.ts'

/** Follows the link to an errand in a rendered daily log. */
export const ERRAND_MARK = ' (errand)'

/** One line of the daily log. */
export interface LogLine {
  kind: 'session' | 'decision' | 'diary'
  /** A session's name or an event's id. */
  id: string
  time: string
  author: string
  email: string
  agent?: string
  branch?: string
  /** The session was a machine's errand. */
  errand?: boolean
  text: string
}

/** The lines for these sessions and events, oldest first. A session counts for the day that it started. */
export function logLinesOf(sessions: readonly SessionRow[], events: readonly AuditEvent[]): LogLine[] {
  const line = (kind: LogLine['kind'], from: Omit<LogLine, 'kind' | 'text'>, text: string): LogLine => {
    const { id, time, author, email, agent, branch, errand } = from
    return { kind, id, time, author, email, agent, branch, errand, text }
  }
  return [
    ...sessions.map((session) =>
      line('session', { ...session, id: session.name, time: session.startedAt }, session.title),
    ),
    ...decisionsOf(events).map((event) => line('decision', event, withReason(event.data))),
    ...diaryOf(events).map((event) => line('diary', event, event.data.text)),
  ].sort((a, b) => compareText(a.time, b.time) || compareText(a.id, b.id))
}
