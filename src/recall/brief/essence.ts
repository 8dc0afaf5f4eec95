import type { Item, Section } from '../../conversation/summary.ts'
import type { Session } from '../../memory/session-file.ts'
import { isLesson } from '../index/entry.ts'
import { worthOf } from '../select/worth.ts'

/** What a later session needs of an earlier one. */

const MIN_SUBSTANCE = 600

/** A quick question or an errand that was dealt with. One that was cut off before any answer is not trivial. */
export function isTrivial({ items, files }: Session): boolean {
  const wasAnswered = items.some(({ speaker }) => speaker === 'agent')
  const leavesSomething = items.some((item) => ['Decisions', 'Dead ends', 'Instructions'].includes(item.section))
  const length = items.reduce((sum, { text }) => sum + text.length, 0)
  return wasAnswered && !leavesSomething && files.length === 0 && length < MIN_SUBSTANCE
}

/** So many of each come before any finding. */
const LEADING: Partial<Record<Section, number>> = { Goal: 1, 'Next steps': 3, Instructions: 2 }
const LEADING_LESSONS = 6

/**
 * Ranks the items again, for a reader with little room: what it set out to do, what is left and what it decided,
 * and then the findings that say most. A user's instructions were meant only for their own agent.
 */
export function essenceOf(session: Session, isOwn: boolean): Session {
  const isEcho = ({ section, speaker }: Item) => section === 'Progress' && speaker === 'user'
  const items = session.items.filter((item) => !isEcho(item) && (isOwn || item.section !== 'Instructions'))
  const byRank = items.toSorted((a, b) => a.rank - b.rank)
  const firstOf = (section: Section) => byRank.filter((item) => item.section === section).slice(0, LEADING[section])
  const worth = new Map(
    items.map((item) => [item, worthOf(item, session.items.length) / (item.section === 'Context' ? 2 : 1)]),
  )
  const order = new Set([
    ...firstOf('Goal'),
    ...firstOf('Next steps'),
    ...byRank.filter(isLesson).slice(0, LEADING_LESSONS),
    ...firstOf('Instructions'),
    ...byRank.toSorted((a, b) => (worth.get(b) ?? 0) - (worth.get(a) ?? 0)),
  ])
  const ranks = new Map([...order].map((item, at) => [item, at + 1]))
  return { ...session, items: items.map((item) => ({ ...item, rank: ranks.get(item) ?? item.rank })) }
}
