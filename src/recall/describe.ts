import { amendmentsOf } from '../knowledge/amended.ts'
import { asTheyStand } from '../knowledge/current.ts'
import { itemsOfSession, type StoredItem } from '../knowledge/items.ts'
import { describeStanding, labelled, type Standing, shortId, standingFields } from '../knowledge/standing/standing.ts'
import { withVouchedItems } from '../knowledge/vouched.ts'
import type { Clone } from '../memory/clone.ts'
import { describeSession } from '../memory/quote.ts'
import { withReason } from '../memory/recorded.ts'
import type { Session } from '../memory/session-file.ts'
import type { Snapshot } from '../memory/snapshot.ts'

/** Among a session's or a day's other lines, that an item's branch is merged or not would only be noise. */
export function labelInPlace(item: StoredItem & Standing): string {
  const isOfBranch = ['merged', 'on-branch', 'elsewhere'].includes(item.state)
  const isProgress = item.section === 'Progress' && !item.retired
  return describeStanding(isOfBranch || isProgress ? { ...item, state: 'current' } : item, item.branch)
}

/** A whole session, with its items in their corrected words and marked where there is something to say. */
export async function showSession<Each extends Session>(clone: Clone, memory: Snapshot, stored: Each, withIds = false) {
  const session = withVouchedItems(stored, amendmentsOf(clone, memory))
  const items = await asTheyStand(clone, memory, itemsOfSession(session))
  // The goal or an instruction may have a decision's very words, and must not outlive it.
  const twinOf = (item: (typeof items)[number]) =>
    items.find((other) => other.section === 'Decisions' && other.text === item.text) ?? item
  const marked = items.map((item) => {
    const text = labelled(labelInPlace(item) || labelInPlace(twinOf(item)), withReason(item))
    return { ...item, text: withIds ? `${text} (${shortId(item.id)})` : text }
  })
  const fields = items.map((item) => {
    const { id, section, text, turn, speaker, rank, why, tentative } = item
    return { id, section, text, turn, speaker, rank, why, tentative, ...standingFields(item) }
  })
  return { json: { ...session, items: fields }, text: describeSession({ ...session, items: marked }) }
}

export const describeAsItStands = async (clone: Clone, memory: Snapshot, session: Session): Promise<string> =>
  (await showSession(clone, memory, session)).text
