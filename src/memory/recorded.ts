import * as z from 'zod/mini'
import { uniqueBy } from '../util/collections.ts'
import { onDemand } from '../util/on-demand.ts'
import { type AuditEvent, ofType } from './event.ts'
import { Identifier, Line } from './fields.ts'
import { AMENDMENT_LOG, dayLog, dayOf, decisionLog, INDEX_LOG } from './paths.ts'

/** What people and agents record on purpose: memory lines, diary entries and decisions. */

export const MEMORY_LINE_ADDED = 'memory.added'
export const MEMORY_LINE_REMOVED = 'memory.removed'
export const DIARY_ENTRY = 'diary.entry'
export const DECISION_RECORDED = 'decision.recorded'
export const ITEM_CORRECTED = 'item.corrected'
export const ITEM_RETIRED = 'item.retired'
export const ITEM_CONFIRMED = 'item.confirmed'
export const AMENDMENT_TYPES = [ITEM_CORRECTED, ITEM_RETIRED, ITEM_CONFIRMED]

export const Text = onDemand(() => z.object({ text: Line }))
const Removal = onDemand(() => z.object({ target: Identifier }))
const DecisionData = onDemand(() =>
  z.object({
    text: Line,
    why: Line,
    /** The id of the decision that this one retires. */
    supersedes: z.optional(Identifier),
    /** For an inferred decision, its stable id. `supersedes` then has the id of its wording, for older releases. */
    supersedesItem: z.optional(Identifier),
    /** The files that had uncommitted changes when it was made. */
    files: z.optional(z.array(Line)),
    /** The workflow that its author was in, and the stage. */
    intent: z.optional(Line),
    stage: z.optional(Line),
  }),
)

export type MemoryLine = AuditEvent<z.infer<typeof Text>>
export type RecordedDecision = AuditEvent<z.infer<typeof DecisionData>>

/** The folder whose log takes an event of this type. */
export function logOf({ type, time }: { type: string; time: string }): string {
  if (type === MEMORY_LINE_ADDED || type === MEMORY_LINE_REMOVED) return INDEX_LOG
  if (AMENDMENT_TYPES.includes(type)) return AMENDMENT_LOG
  return type === DECISION_RECORDED ? decisionLog(time) : dayLog(time)
}

/** Every addition that stands, including those that repeat another's text. */
export function unremovedMemoryLines(events: readonly AuditEvent[]): MemoryLine[] {
  const removed = removedLineIds(events)
  return ofType(events, MEMORY_LINE_ADDED, Text).filter(({ id }) => !removed.has(id))
}

/** The lines of the index, oldest first. */
export function memoryLinesOf(events: readonly AuditEvent[]): MemoryLine[] {
  return uniqueBy(unremovedMemoryLines(events), ({ data }) => data.text)
}

export const diaryOf = (events: readonly AuditEvent[]): MemoryLine[] => ofType(events, DIARY_ENTRY, Text)

export const decisionsOf = (events: readonly AuditEvent[]): RecordedDecision[] =>
  ofType(events, DECISION_RECORDED, DecisionData).map(({ data: { supersedesItem, ...data }, ...event }) => ({
    ...event,
    data: supersedesItem ? { ...data, supersedes: supersedesItem } : data,
  }))

/** The text of an inferred decision already holds its reason. */
export const withReason = ({
  text,
  why,
  inferred,
}: {
  text: string
  why?: string | null
  inferred?: boolean
}): string => (why && !inferred ? `${text.replace(/\.$/, '')}. Why: ${why}` : text)

export const formatMemoryLine = ({ data, author, time }: MemoryLine): string =>
  `- ${data.text} (${author}, ${dayOf(time)})`

export const removedLineIds = (events: readonly AuditEvent[]): Set<string> =>
  new Set(ofType(events, MEMORY_LINE_REMOVED, Removal).map(({ data }) => data.target))
