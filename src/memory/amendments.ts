import * as z from 'zod/mini'
import { onDemand } from '../util/on-demand.ts'
import { type Decision, recordedDecisions } from './decisions.ts'
import { type AuditEvent, ofType, ordered, parseLog } from './event.ts'
import { Identifier, Line } from './fields.ts'
import { AMENDMENT_LOG, DECISION_LOG, isLogPath, isUnder } from './paths.ts'
import { readProjection } from './projection.ts'
import { AMENDMENT_TYPES } from './recorded.ts'
import type { Snapshot } from './snapshot.ts'

/** What was later said of an item: that it is corrected, retired, confirmed or superseded. */

const AmendmentData = onDemand(() =>
  z.object({
    target: Identifier,
    /** The item's other ids, by which a link or an older summary may know it. */
    aliases: z._default(z.array(Identifier), []),
    /** The session that holds the item, and its section there. */
    holder: z.optional(Identifier),
    section: z.optional(Line),
    /** A correction's new wording. */
    text: z.optional(Line),
    /** The reason of a corrected decision, or the reason for retiring. */
    why: z.optional(Line),
    /** A memory line is never changed in place. This is the id of the line that was added for it. */
    successor: z.optional(Identifier),
    /** What a confirmation overrules: the retirements and superseding decisions that its author saw, and a standing. */
    replaces: z._default(z.array(Identifier), []),
    state: z.optional(Identifier),
    /** A copy of a confirmed item, which outlives a capture that leaves the item out. */
    items: z._default(z.array(z.object({ id: Identifier, text: Line, inferred: z.boolean() })), []),
  }),
)
export type AmendmentData = z.input<typeof AmendmentData>
export type Amendment = AuditEvent<z.output<typeof AmendmentData>>

export const amendmentsAmong = (events: readonly AuditEvent[]): Amendment[] =>
  ordered(AMENDMENT_TYPES.flatMap((type) => ofType(events, type, AmendmentData)))

export const supersedersAmong = (events: readonly AuditEvent[]): Decision[] =>
  recordedDecisions(events).filter(({ supersedes }) => supersedes)

function rowsOf(path: string, text: string): (Amendment | Decision)[] {
  if (!isLogPath(path)) return []
  if (isUnder(path, AMENDMENT_LOG)) return amendmentsAmong(parseLog(path, text))
  return text.includes('"supersedes"') ? supersedersAmong(parseLog(path, text)) : []
}

/** One projection holds both, so that a hook reads one small file. The amendments are in order. */
export function readAmendments(memory: Snapshot): { amendments: Amendment[]; superseders: Decision[] } {
  const rows = readProjection(memory, { name: 'amendments-1', folders: [AMENDMENT_LOG, DECISION_LOG], rowsOf })
  return {
    amendments: ordered(rows.filter((row) => 'type' in row)),
    superseders: rows.filter((row) => 'inferred' in row),
  }
}
