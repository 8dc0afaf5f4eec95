import { type Item, SECTIONS } from '../conversation/summary.ts'
import { ITEM_RETIRED } from '../memory/recorded.ts'
import type { Session } from '../memory/session-file.ts'
import { readSessionsNamed } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { uniqueBy } from '../util/collections.ts'
import type { Amendments } from './amended.ts'
import { idsOf, itemsOfSession } from './items.ts'

/** What someone corrected or confirmed stays in its session, whatever a later capture makes of that sentence. */

const vouchers = ({ all }: Amendments) => all.filter(({ type, data }) => type !== ITEM_RETIRED && data.holder)

export function withVouchedItems<Each extends Session>(session: Each, amendments: Amendments): Each {
  const own = vouchers(amendments).filter(({ data }) => data.holder === session.name)
  if (own.length === 0) return session
  const present = new Set(itemsOfSession(session).flatMap(idsOf))
  const lost = own
    .filter(({ data }) => ![data.target, ...data.aliases].some((id) => present.has(id)))
    .flatMap(({ data }): Item[] => {
      const section = SECTIONS.find((each) => each === data.section)
      const text = data.text ?? data.items[0]?.text
      const ids = { keptId: data.target, formerIds: data.aliases }
      return section && text ? [{ section, text, turn: 0, speaker: 'user', rank: 1, ...ids }] : []
    })
  return { ...session, items: [...session.items, ...uniqueBy(lost, ({ keptId }) => keptId)] }
}

/** The sessions that hold an item which someone corrected or confirmed, if that amendment passes the test. */
export function vouchedSessions(
  memory: Snapshot,
  amendments: Amendments,
  isWanted: (data: Amendments['all'][number]['data']) => boolean,
): Session[] {
  const named = vouchers(amendments).flatMap(({ data, time }) =>
    isWanted(data) ? { session: data.holder ?? '', time } : [],
  )
  const sessions = named.length > 0 ? readSessionsNamed(memory, named) : []
  return sessions.map((session) => withVouchedItems(session, amendments))
}
