import { clip, oneLine } from '../util/text.ts'
import type { Actor, AuditEvent } from './event.ts'
import { CLOCK_TRAILER } from './snapshot.ts'

/** The parts of a memory commit's message. */
export interface Description extends Pick<Actor, 'agent' | 'session' | 'commit'> {
  /** Such as `decision: Use SQLite`. */
  subject: string
  /** Each becomes one bullet, so that no text can pass for a trailer. */
  details?: readonly string[]
  intent?: string
}

const SUBJECT_LENGTH = 100

export function commitMessage(description: Description, events: readonly AuditEvent[], clock: number): string {
  const { subject, details = [], session, agent, intent, commit } = description
  const trailers = Object.entries({
    'Baton-Session': session,
    'Baton-Agent': agent,
    'Baton-Intent': intent,
    'Baton-Code-Commit': commit,
    'Baton-Events': events.map(({ id }) => id).join(' '),
    [CLOCK_TRAILER]: String(clock),
  })
  const paragraphs = [
    clip(oneLine(subject), SUBJECT_LENGTH),
    details.map((detail) => `- ${oneLine(detail)}`).join('\n'),
    '[skip ci]',
    trailers.flatMap(([key, value]) => (value ? `${key}: ${oneLine(value)}` : [])).join('\n'),
  ]
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`
}
