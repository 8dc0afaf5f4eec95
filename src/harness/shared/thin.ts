import type { Entry, Turn } from '../../conversation/turn.ts'
import { clipMiddle } from './clean.ts'
import { poolOf, entrySize as sizeInItsPool } from './sizes.ts'

/** Thins the talk of a long conversation: every entry but the edits and the subagents' reports. */

const THINNED_SIZE = 300_000
const RECENT_SIZE = 80_000
const OPENING_SIZE = 50_000
const OPENING_TURNS = 3
const OLD_TEXT_SIZE = 600

const entrySize = (entry: Entry): number => (poolOf(entry) === 'talk' ? sizeInItsPool(entry) : 0)

const sizeOf = (turns: readonly Turn[]): number =>
  turns.reduce((sum, turn) => turn.entries.reduce((inner, entry) => inner + entrySize(entry), sum), 0)

interface Slot {
  turn: Turn
  entry: Entry | undefined
  /** A later entry says the same or replaces it. */
  superseded: boolean
  place: 'opening' | 'middle' | 'recent'
}

/** Entries of one kind with the same subject replace each other. */
function subjectOf(entry: Entry, turn: Turn): string | number | undefined {
  switch (entry.kind) {
    case 'reply':
      return turn.number
    case 'command':
      return entry.command
    case 'todos':
    case 'plan':
    case 'compaction':
      return entry.kind
    default:
      return undefined
  }
}

function slotsOf(turns: readonly Turn[], size: number): Slot[] {
  const slots: Slot[] = []
  const latestOfKind: Partial<Record<Entry['kind'], Map<string | number, Slot>>> = {}
  const recentFrom = size - RECENT_SIZE
  let position = 0
  for (const [index, turn] of turns.entries()) {
    const turnEnd = position + sizeOf([turn])
    for (const entry of turn.entries) {
      const isOpening = index < OPENING_TURNS && position < OPENING_SIZE
      position += entrySize(entry)
      // However long a recent turn is, it keeps its prompt.
      const isRecent = (entry.kind === 'prompt' ? turnEnd : position) > recentFrom
      const place = isRecent ? 'recent' : isOpening ? 'opening' : 'middle'
      const slot: Slot = { turn, entry, superseded: false, place }
      slots.push(slot)
      const subject = subjectOf(entry, turn)
      if (subject === undefined) continue
      latestOfKind[entry.kind] ??= new Map()
      const latest = latestOfKind[entry.kind]
      const earlier = latest?.get(subject)
      if (earlier) earlier.superseded = true
      latest?.set(subject, slot)
    }
  }
  return slots
}

/** Returns what is left of an entry. */
type Pass = (entry: Entry, slot: Slot) => Entry | undefined

const dropNoise: Pass = (entry, { superseded }) => {
  if (entry.kind === 'command') return superseded || !entry.failed ? undefined : entry
  return superseded && (entry.kind === 'reply' || entry.kind === 'todos') ? undefined : entry
}

const dropOldReplies: Pass = (entry, { superseded, place }) => {
  if (place === 'opening') return entry
  if (entry.kind === 'reply' || entry.kind === 'command') return undefined
  return entry.kind === 'compaction' && superseded ? { kind: 'compaction' } : entry
}

const shortenTheRest: Pass = (entry, { superseded, place }) => {
  if (place === 'opening') return entry
  if (entry.kind === 'commit') return { ...entry, message: clipMiddle(entry.message, OLD_TEXT_SIZE) }
  if (entry.kind === 'prompt') return { ...entry, text: clipMiddle(entry.text, OLD_TEXT_SIZE) }
  return superseded ? undefined : entry
}

/** Keeps the latest plan, todo list and compaction summary, which sum up the turns that are dropped. */
const dropMiddle: Pass = (entry, { place }) =>
  place === 'opening' || entry.kind === 'plan' || entry.kind === 'todos' || entry.kind === 'compaction'
    ? entry
    : undefined

/** Gives up the least useful entries, oldest first. The result depends on nothing but the turns. */
export function thinTalk(turns: readonly Turn[]): Turn[] {
  let size = sizeOf(turns)
  const slots = slotsOf(turns, size)
  for (const pass of [dropNoise, dropOldReplies, shortenTheRest, dropMiddle]) {
    let turn: Turn | undefined
    for (const slot of slots) {
      // The last pass stops only between turns, so that none is left without its prompt.
      if (size <= THINNED_SIZE && (pass !== dropMiddle || slot.turn !== turn || slot.turn === turns.at(-1))) break
      turn = slot.turn
      if (!slot.entry || slot.place === 'recent' || poolOf(slot.entry) !== 'talk') continue
      size -= entrySize(slot.entry)
      slot.entry = pass(slot.entry, slot)
      if (slot.entry) size += entrySize(slot.entry)
    }
  }
  const kept = new Map<Turn, Entry[]>(turns.map((turn) => [turn, []]))
  for (const { turn, entry } of slots) if (entry) kept.get(turn)?.push(entry)
  return [...kept].filter(([, entries]) => entries.length > 0).map(([turn, entries]) => ({ ...turn, entries }))
}
