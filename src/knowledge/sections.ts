import type { Clone } from '../memory/clone.ts'
import { DEAD_END_LABEL } from '../memory/dead-ends.ts'
import { decisionsByMonth, newestFirst } from '../memory/decisions.ts'
import { ordered, readEvents, readSomeEvents } from '../memory/event.ts'
import { DAY_LOG, DECISION_LOG, INDEX_LOG, SESSIONS } from '../memory/paths.ts'
import { DIARY_ENTRY, memoryLinesOf } from '../memory/recorded.ts'
import { readSessions } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { queuedEvents } from '../queue/waiting.ts'
import type { Amendments } from './amended.ts'
import { type ItemSection, isDecisionOrDeadEnd, itemOfEvent, itemsOfSession, type StoredItem } from './items.ts'
import { vouchedSessions, withVouchedItems } from './vouched.ts'

/** A doubtful decision that someone corrected or confirmed is doubtful no longer. */
export function vouchedDecisions(memory: Snapshot, amendments: Amendments): StoredItem[] {
  return vouchedSessions(memory, amendments, ({ section }) => section === 'Decisions')
    .flatMap(itemsOfSession)
    .filter((item) => {
      const { corrected, confirmed } = amendments.apply(item)
      return item.section === 'Decisions' && (corrected ?? confirmed)
    })
}

function* sessionItemsByMonth(memory: Snapshot, amendments: Amendments): Generator<StoredItem[]> {
  for (const year of memory.children(SESSIONS).reverse()) {
    for (const month of memory.children(`${SESSIONS}/${year}`).reverse()) {
      const sessions = readSessions(memory, `${SESSIONS}/${year}/${month}`)
      yield sessions.flatMap((session) => itemsOfSession(withVouchedItems(session, amendments))).sort(newestFirst)
    }
  }
}

export interface SectionItems {
  /** The few that are not stored by month, in no order. */
  loose: StoredItem[]
  /** The newest month first, and each in that order, so that a reader who stops early pays for no more. */
  months: Iterable<Iterable<StoredItem>>
}

/** What to look through for a section's items, or with no section for the decision history. Other items are among it. */
export function readSection(
  clone: Clone,
  memory: Snapshot,
  amendments: Amendments,
  section?: ItemSection,
): SectionItems {
  const queued = queuedEvents(clone.repo)
  const itemsOf = (events: typeof queued) => events.flatMap((event) => itemOfEvent(event) ?? [])
  if (section === undefined || section === 'Decisions') {
    const waiting = itemsOf(queued).filter(isDecisionOrDeadEnd)
    return { loose: [...waiting, ...vouchedDecisions(memory, amendments)], months: decisionsByMonth(memory) }
  }
  if (section === 'Memory') {
    return { loose: itemsOf(memoryLinesOf(ordered([...readEvents(memory, INDEX_LOG), ...queued]))), months: [] }
  }
  if (section === 'Diary') {
    return {
      loose: itemsOf([...readSomeEvents(memory, [DAY_LOG], (line) => line.includes(DIARY_ENTRY)), ...queued]),
      months: [],
    }
  }
  const recorded =
    section === 'Dead ends' ? readSomeEvents(memory, [DECISION_LOG], (line) => line.includes(DEAD_END_LABEL)) : []
  return { loose: itemsOf([...recorded, ...queued]), months: sessionItemsByMonth(memory, amendments) }
}
