import { type Item, SECTIONS } from '../conversation/summary.ts'
import { isDeadEnd } from '../memory/dead-ends.ts'
import { type Decision, recordedDecisions } from '../memory/decisions.ts'
import { type AuditEvent, ofType } from '../memory/event.ts'
import { idsOfItem } from '../memory/item-ids.ts'
import { AMENDMENT_TYPES, DECISION_RECORDED, DIARY_ENTRY, Text } from '../memory/recorded.ts'
import type { Session } from '../memory/session-file.ts'
import { UsageError } from '../util/errors.ts'
import { clip, oneLine } from '../util/text.ts'

/** A session's sections, and two for what is recorded on purpose and is no decision. */
export const ITEM_SECTIONS = [...SECTIONS, 'Memory', 'Diary'] as const
export type ItemSection = (typeof ITEM_SECTIONS)[number]

/** Anything in the memory that says one thing: a session's item, a recorded decision or a memory line. */
export interface StoredItem extends Decision {
  /** A decision needs none, and neither does a recorded dead end. Read it with `sectionOf`. */
  section?: ItemSection
  tentative?: true
}

export const sectionOf = (item: StoredItem): ItemSection =>
  item.section ?? (isDeadEnd(item) ? 'Dead ends' : 'Decisions')
export const isDecision = (item: StoredItem): boolean => sectionOf(item) === 'Decisions'

/** Only these are recorded with a reason, superseded, and merged with their repeats. */
export const isDecisionOrDeadEnd = (item: StoredItem): boolean => isDecision(item) || sectionOf(item) === 'Dead ends'

export const idsOf = ({ id, aliases = [] }: Pick<StoredItem, 'id' | 'aliases'>): string[] => [id, ...aliases]

export const flagOfSection = (section: ItemSection): string => section.toLowerCase().replace(' ', '-')

/** In any case and with any separator. The start of a name is enough if it fits only one. */
function parseSection(typed: string): ItemSection {
  const letters = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '')
  const [section, other] = ITEM_SECTIONS.filter((each) => letters(each).startsWith(letters(typed)))
  if (section && !other) return section
  throw new UsageError(`"${clip(oneLine(typed), 80)}" is not a section.`, {
    hint: `The sections are: ${ITEM_SECTIONS.map(flagOfSection).join(', ')}`,
  })
}

export interface ItemFilter {
  section?: ItemSection
  /** The branch that it was made on. */
  branch?: string
}

export const parseItemFilter = ({ section, branch }: { section?: string; branch?: string }): ItemFilter => ({
  section: section ? parseSection(section) : undefined,
  branch: branch?.replace(/^refs\/heads\//, '') || undefined,
})

/** In the order of `session.items`. */
export function itemsOfSession(session: Session): (StoredItem & Item)[] {
  const { name, startedAt, endedAt, author, email, agent, branch, files } = session
  const shared = { inferred: true, startedAt, time: endedAt, author, email, agent, session: name, branch, files }
  return session.items.map((item) => {
    const [id = '', ...aliases] = idsOfItem(name, item)
    return { ...item, ...shared, id, aliases }
  })
}

/** What the event records, if it has a text of its own. */
export function itemOfEvent(event: AuditEvent): StoredItem | undefined {
  const { id, type, time, author, email, agent, session, branch, commit } = event
  if (type === DECISION_RECORDED) return recordedDecisions([event])[0]
  const [worded] = 'text' in event.data && !AMENDMENT_TYPES.includes(type) ? ofType([event], type, Text) : []
  const origin = { time, author, email, agent, session, branch, commit }
  const section = type === DIARY_ENTRY ? 'Diary' : 'Memory'
  return worded && { id, section, text: worded.data.text, inferred: false, ...origin, files: [] }
}
