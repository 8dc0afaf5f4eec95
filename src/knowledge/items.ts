import type { Item, Section } from '../conversation/summary.ts'
import type { Decision } from '../memory/decisions.ts'
import { idsOfItem } from '../memory/item-ids.ts'
import type { Session } from '../memory/session-file.ts'

/** Anything in the memory that says one thing: a session's item, a recorded decision or a memory line. */
export interface StoredItem extends Decision {
  /** A decision needs none. */
  section?: Section | 'Memory' | 'Diary'
  tentative?: true
}

export const isDecision = ({ section = 'Decisions' }: StoredItem): boolean => section === 'Decisions'

export const idsOf = ({ id, aliases = [] }: Pick<StoredItem, 'id' | 'aliases'>): string[] => [id, ...aliases]

/** In the order of `session.items`. */
export function itemsOfSession(session: Session): (StoredItem & Item)[] {
  const { name, startedAt, endedAt, author, email, agent, branch, files } = session
  const shared = { inferred: true, startedAt, time: endedAt, author, email, agent, session: name, branch, files }
  return session.items.map((item) => {
    const [id = '', ...aliases] = idsOfItem(name, item)
    return { ...item, ...shared, id, aliases }
  })
}
