import * as z from 'zod/mini'
import { uniqueBy } from '../util/collections.ts'
import { LIMITS, overLimit } from '../util/limits.ts'
import { onDemand } from '../util/on-demand.ts'
import { compareText, parseJson } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { Identifier, Line, ObjectId, Time } from './fields.ts'
import { type Files, MAX_CLOCK } from './snapshot.ts'

const envelope = () => ({
  id: Identifier,
  type: Identifier,
  time: Time,
  author: Line,
  email: z._default(Line, ''),
  agent: z.optional(Identifier),
  /** The session's name. */
  session: z.optional(Identifier),
  /** Where the code was. */
  commit: z.optional(ObjectId),
  branch: z.optional(Line),
  data: z._default(z.record(z.string(), z.unknown()), {}),
})

/** An event before it is committed, which is when it gets its clock. */
export const NewEvent = onDemand(() => z.object(envelope()))
export type NewEvent<Data = Record<string, unknown>> = Omit<z.infer<typeof NewEvent>, 'data'> & { data: Data }

const StoredEvent = onDemand(() => z.object({ ...envelope(), clock: z.int().check(z.gte(0), z.lte(MAX_CLOCK * 2)) }))
export type AuditEvent<Data = Record<string, unknown>> = NewEvent<Data> & { clock: number }

/** Who did something, and where: the part of the envelope that the events of one change share. */
export type Actor = Pick<NewEvent, 'author' | 'email' | 'agent' | 'session' | 'commit' | 'branch'>

/** Orders by logical clock and then by id, never by wall time. */
export const inOrder = (a: { clock: number; id: string }, b: { clock: number; id: string }): number =>
  a.clock - b.clock || compareText(a.id, b.id)

export function formatEvent(event: AuditEvent): string {
  const { id, type, clock, time, author, email, agent, session, commit, branch, data } = event
  return JSON.stringify({ id, type, clock, time, author, email, agent, session, commit, branch, data })
}

export function parseEvent(line: string): AuditEvent | undefined {
  return line.length <= LIMITS.eventBytes ? StoredEvent.safeParse(parseJson(line)).data : undefined
}

/** A bad line is skipped, and the rest of the log is still read. */
export function parseLog(path: string, text: string, mayMatter = (_line: string) => true): AuditEvent[] {
  return text.split('\n').flatMap((line, at) => {
    if (!line.trim() || !mayMatter(line)) return []
    const event = parseEvent(line)
    if (event) return event
    const fault = line.length > LIMITS.eventBytes ? overLimit('eventBytes', line.length) : 'malformed'
    addWarning(`Skipped line ${at + 1} of ${path}: it is ${fault}.`)
    return []
  })
}

/** In order, and once each: two clones may both have written an event that either could derive. */
export function ordered<Event extends { clock: number; id: string }>(events: readonly Event[]): Event[] {
  return uniqueBy(events.toSorted(inOrder), ({ id }) => id)
}

/** The events of every clone under these folders. Their `data` is unchecked until `ofType` has seen it. */
export const readEvents = (files: Files, ...folders: string[]): AuditEvent[] => readSomeEvents(files, folders)

/** Like `readEvents`, but quicker: a line is parsed only if its text passes the test. */
export function readSomeEvents(
  files: Files,
  folders: readonly string[],
  mayMatter?: (line: string) => boolean,
): AuditEvent[] {
  const logs = [...files.readAll(...folders)].filter(([path]) => path.endsWith('.jsonl'))
  return ordered(logs.sort(([a], [b]) => compareText(a, b)).flatMap(([path, text]) => parseLog(path, text, mayMatter)))
}

/** The events of one type whose data is valid. */
export function ofType<Data>(
  events: readonly AuditEvent[],
  type: string,
  schema: z.ZodMiniType<Data>,
): AuditEvent<Data>[] {
  return events.flatMap((event) => {
    if (event.type !== type) return []
    const { success, data } = schema.safeParse(event.data)
    if (!success) addWarning(`Skipped event ${event.id}: it is not a valid ${type}.`)
    return success ? [{ ...event, data }] : []
  })
}
