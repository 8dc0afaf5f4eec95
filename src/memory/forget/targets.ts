import type { Item, Section } from '../../conversation/summary.ts'
import { oneLine } from '../../util/text.ts'
import type { AuditEvent } from '../event.ts'
import { HANDOVER_OFFERED } from '../handovers.ts'
import { itemId, textId } from '../item-ids.ts'
import { DECISION_RECORDED, DIARY_ENTRY, MEMORY_LINE_ADDED, withReason } from '../recorded.ts'
import type { Session } from '../session-file.ts'
import { type EventText, textsOfEvent } from './event-texts.ts'
import { sessionTombstones, titleId, tombstonesOfItem } from './items.ts'
import { fieldId, snapshotId } from './part-ids.ts'
import type { Tombstone } from './tombstone.ts'

/** Something that can be forgotten. */
export interface Target {
  /** Such as `session`, `decision` or `dead end`. An event that has no plain name goes by its type. */
  kind: string
  id: string
  /** How it is shown. */
  text: string
  tombstones: Tombstone[]
  /** Its texts, in every version that was seen. */
  says: string[]
}

export const tombstonesFor = (...ids: string[]): Tombstone[] => ids.map((id) => ({ id, purged: false }))

export const sessionTarget = (session: { name: string; id: string }, title = ''): Target => ({
  kind: 'session',
  id: session.name,
  text: title,
  tombstones: [{ id: session.name, source: session.id, purged: false }],
  says: [],
})

const ITEM_KINDS: Record<Section, string> = {
  Goal: 'goal',
  'Next steps': 'next step',
  Instructions: 'instruction',
  Decisions: 'inferred decision',
  'Dead ends': 'dead end',
  Progress: 'progress item',
  Context: 'context item',
}

export function itemTarget(session: Session, item: Item): Target {
  const { section, text } = item
  const id = itemId(session.name, item)
  return { kind: ITEM_KINDS[section], id, text, tombstones: tombstonesOfItem(session, item), says: [text] }
}

export function titleTarget(session: string, text: string): Target {
  const id = titleId(session)
  return { kind: 'title', id, text, tombstones: sessionTombstones(session, [id, textId(session, text)]), says: [text] }
}

const EVENT_KINDS: Record<string, string> = {
  [MEMORY_LINE_ADDED]: 'memory line',
  [DIARY_ENTRY]: 'diary entry',
  [DECISION_RECORDED]: 'decision',
  [HANDOVER_OFFERED]: 'handover',
}

const kindOf = ({ type }: AuditEvent) => EVENT_KINDS[type] ?? `${type} event`

/** The whole event. A handover's work goes with it. */
export function eventTarget(event: AuditEvent): Target {
  const { id, type, data } = event
  const line = (value: unknown) => (typeof value === 'string' ? oneLine(value) : '')
  const text = line(data.text)
  const says = text ? [...new Set([withReason({ text, why: line(data.why) }), text])] : []
  const shown = says[0] ?? line(textsOfEvent({ ...event }).find(({ field }) => field !== 'branch')?.value)
  const snapshot = type === HANDOVER_OFFERED ? [snapshotId(String(data.name))] : []
  return { kind: kindOf(event), id, text: shown, tombstones: tombstonesFor(id, ...snapshot), says }
}

/** Some of an event's texts. The event stays. */
export function fieldsTarget(event: AuditEvent, fields: readonly EventText[]): Target {
  const says = fields.map(({ value }) => oneLine(value))
  const tombstones = tombstonesFor(...fields.map(({ field }) => fieldId(event.id, field)))
  return { kind: `text of ${kindOf(event)}`, id: event.id, text: says.join('; '), tombstones, says }
}

/** Collects targets, and joins those that are versions of one thing. */
export class Targets {
  private readonly byKey = new Map<string, Target>()

  /** A memory line that was added several times is one target. */
  add(target: Target, key = target.kind === 'memory line' ? target.text : target.id): void {
    const known = this.byKey.get(key) ?? { ...target, tombstones: [], says: [] }
    this.byKey.set(key, known)
    for (const tombstone of target.tombstones) {
      if (!known.tombstones.some(({ id }) => id === tombstone.id)) known.tombstones.push(tombstone)
    }
    known.says = [...new Set([...known.says, ...target.says])]
  }

  all(): Target[] {
    return [...this.byKey.values()]
  }
}
