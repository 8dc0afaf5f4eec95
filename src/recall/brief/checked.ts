import { fitItems, type Item } from '../../conversation/summary.ts'
import { asTheyStand } from '../../knowledge/current.ts'
import { itemsOfSession, type StoredItem } from '../../knowledge/items.ts'
import { caveatOf, labelled, type Standing, stillHolds } from '../../knowledge/standing/standing.ts'
import { isForgottenItem } from '../../memory/forget/items.ts'
import { forgottenIds } from '../../memory/forgotten.ts'
import type { Session } from '../../memory/session-file.ts'
import { pointKey } from '../tell/lines.ts'
import type { BriefContext } from './context.ts'
import type { Essence } from './essence.ts'

export interface CheckedSession extends Session {
  items: (Item & { id: string; key: string })[]
  /** How many items it has in all. */
  total: number
  /** Why some of its decisions were left out. */
  retired: Standing['state'][]
}

/** A session, and the most characters that the brief could give it. Only the items that could fit are judged. */
export interface Wanted {
  session: Essence
  room: number
}

type Judged = StoredItem & Item & Standing

function checkedSession({ head, digest }: BriefContext, session: Essence, items: readonly Judged[]): CheckedSession {
  const fallen = items.filter((item) => item.section === 'Decisions' && !stillHolds(item))
  // The goal or an instruction may have the same words as a decision.
  const standing = items.filter((item) => stillHolds(item) && !fallen.some(({ text }) => text === item.text))
  // A point that was also recorded is told once, among the decisions and dead ends.
  const holding = standing.filter(({ repeatOf }) => !repeatOf || !digest.decisions.some(({ id }) => id === repeatOf))
  return {
    ...session,
    items: holding.map((item) => {
      // The session's byline has its branch, so only a decision repeats that it is not merged.
      const isPlain = item.section !== 'Decisions' && ['on-branch', 'elsewhere'].includes(item.state)
      const text = labelled(isPlain ? '' : caveatOf(item, head.branch), item.text)
      return { ...item, key: pointKey(item.text), text }
    }),
    total: session.items.length + (session.omitted ?? 0) - (items.length - holding.length),
    retired: [...new Set(fallen.map(({ state }) => state))],
  }
}

/** The sessions by name, in their corrected words, without what no longer holds, and with what is in doubt marked. */
export async function checkSessions(
  context: BriefContext,
  wanted: readonly Wanted[],
): Promise<Map<string, CheckedSession>> {
  const { clone, memory } = context
  const forgotten = wanted.length > 0 && memory.tip ? forgottenIds(memory) : new Set<string>()
  const live = wanted.filter(({ session }) => !forgotten.has(session.name))
  const items = live.flatMap(({ session, room }) => {
    const fitting = fitItems(session.items, room).filter((item) => !isForgottenItem(session.name, item, forgotten))
    return itemsOfSession({ ...session, items: fitting })
  })
  const judged = await asTheyStand(clone, memory, items, { quick: context.harness !== undefined })
  const itemsOf = ({ name }: Session) => judged.filter(({ session }) => session === name)
  return new Map(live.map(({ session }) => [session.name, checkedSession(context, session, itemsOf(session))]))
}
