import * as z from 'zod/mini'
import { DAY_MS } from '../util/time.ts'
import { type AuditEvent, ofType, readEvents } from './event.ts'
import { Identifier, Line, ObjectId, Time } from './fields.ts'
import { HANDOVER_LOG } from './paths.ts'
import type { Person } from './person.ts'
import type { Files } from './snapshot.ts'

export const HANDOVER_OFFERED = 'handover.offered'
export const HANDOVER_TAKEN = 'handover.taken'
export const HANDOVER_CANCELLED = 'handover.cancelled'

export const HANDOVER_REFS = 'refs/baton/handover'

const Offer = z.object({
  /** It becomes part of a ref's name. */
  name: z.string().check(z.regex(/^[a-z0-9][a-z0-9-]{0,63}$/)),
  message: z.optional(Line),
  to: z.optional(Line),
  /** The commit that holds the work. */
  snapshot: ObjectId,
  /** Whether that went to the code's remote. Otherwise only the clone that made it has it. */
  pushed: z.boolean(),
  clone: Identifier,
  /** When the event's session began, which says where its file is. */
  sessionStart: z.optional(Time),
  /** The other sessions that made the work, the last first. `id` is a session's name. */
  earlier: z.optional(z.array(z.object({ id: Identifier, sessionStart: Time }))),
  intent: z.optional(Identifier),
  /** The first of the uncommitted files. */
  files: z.array(Line),
  fileCount: z.int(),
  commitCount: z.int(),
})
export type Offer = z.infer<typeof Offer>

const Ending = z.object({ target: Identifier, clone: z.optional(Identifier) })

export interface Handover extends AuditEvent<Offer> {
  /** The first event that took it or, if none did, that cancelled it. */
  ended?: AuditEvent<z.infer<typeof Ending>>
}

export const handoverRef = (name: string): string => `${HANDOVER_REFS}/${name}`

/** Newest first. */
export function handoversOf(events: readonly AuditEvent[]): Handover[] {
  const endings = [HANDOVER_TAKEN, HANDOVER_CANCELLED].flatMap((type) => ofType(events, type, Ending))
  const firstEndings = new Map(endings.reverse().map((ending) => [ending.data.target, ending]))
  return ofType(events, HANDOVER_OFFERED, Offer)
    .map((offer) => ({ ...offer, ended: firstEndings.get(offer.id) }))
    .reverse()
}

export const readHandovers = (files: Files): Handover[] => handoversOf(readEvents(files, HANDOVER_LOG))

const ANNOUNCED_MS = 7 * DAY_MS

export const isRecent = ({ time }: { time: string }): boolean => Math.abs(Date.now() - Date.parse(time)) < ANNOUNCED_MS

/** `--to` takes an address, the part of one before the @, a name or one word of it. */
export function isRecipient(to: string, { name, email }: Person): boolean {
  const wanted = (/<(.+)>/.exec(to)?.[1] ?? to).replace(/^@/, '').toLowerCase()
  const forms = [email, email.replace(/^\d+\+|@.*/g, ''), name, ...name.split(' ')]
  return forms.some((form) => form.toLowerCase() === wanted)
}
