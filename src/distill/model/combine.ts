import { fitItems, type Item, SUMMARY_BUDGET, type Summary } from '../../conversation/summary.ts'
import type { Turn } from '../../conversation/turn.ts'
import { changesCode } from '../content.ts'
import { quotedRequests } from '../keep-requests.ts'

/** How far a model has read: this many entries of that turn, and all before them. */
interface Reach {
  turn: number
  entries: number
}

export interface ModelSummary extends Summary {
  reach: Reach
}

/** A model's items for the turns that it read and that were not rewound, with offline items for the rest. */
export function combined(model: ModelSummary, offline: Summary, turns: readonly Turn[]): Summary {
  const { reach } = model
  const standing = new Set(turns.map(({ number }) => number))
  const unread = turns.filter(
    ({ number, entries }) => number > reach.turn || (number === reach.turn && entries.length > reach.entries),
  )
  const firstUnread = unread[0]?.number ?? Number.POSITIVE_INFINITY
  // Work that the model has not seen may be the very steps that it listed.
  const hasWorkedOn = unread.some(({ entries }) => entries.some(changesCode))
  const isLeftToOffline = ({ section }: Item) => section === 'Context' || (section === 'Next steps' && hasWorkedOn)

  const kept = model.items.filter(
    (item) => item.turn <= reach.turn && standing.has(item.turn) && !isLeftToOffline(item),
  )
  if (kept.length === 0) return offline
  const hasGoal = kept.some(({ section }) => section === 'Goal')
  const added = offline.items.filter(
    (item) =>
      (isLeftToOffline(item) || item.turn >= firstUnread || (item.section === 'Goal' && !hasGoal)) &&
      !kept.some(({ text }) => text === item.text),
  )
  const items = [...kept, ...added]
  const order = items.toSorted((a, b) => a.rank - b.rank)
  const ranked = items.map((item) => ({ ...item, rank: order.indexOf(item) + 1 }))
  const read = turns.filter(({ number }) => number < firstUnread)
  const requests = quotedRequests(read, offline.items, items.length + 1).filter(
    ({ text }) => !items.some((item) => item.text === text),
  )
  return { title: model.title || offline.title, items: fitItems([...ranked, ...requests], SUMMARY_BUDGET) }
}
