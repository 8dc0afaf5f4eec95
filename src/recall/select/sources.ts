import type { Item } from '../../conversation/summary.ts'
import { DAY_MS } from '../../util/time.ts'
import { type Entry, KEY, type RecallIndex } from '../index/entry.ts'
import { FULL_WEIGHT } from '../index/postings.ts'
import { isLeftOut, type Situation } from './situation.ts'
import { evidenceIn, foundIn, type Term, type Weighed } from './weigh.ts'

/** The postings choose a few entries, and only those are read and compared with the prompt. */

export interface Match {
  item: Item
  /** Its `termLine`. */
  line: string
  substance: number
  /** The `termLine` of what it warns against, if anything. */
  warning?: string
  /** The prompt's terms that it has, the weightiest first. */
  shared: Term[]
  evidence: number
}

export interface Source {
  entry: Entry
  /** The prompt's terms that it has. */
  shared: Term[]
  /** How much the whole entry shares with the prompt. */
  overlap: number
  /** The same, but mostly for rare terms that the entry keeps coming back to. */
  focus: number
  matches: Match[]
  /** How many sessions this branch has had, if it is one of them, and otherwise 0. */
  ofBranch: number
  isOnFiles: boolean
  isInBrief: boolean
  /** Counted from the newest entry. */
  ageInDays: number
}

export interface Found {
  source: Source
  match: Match
}

const ENTRIES_READ = 7
/** These are added to a factor of one. */
const PLACE = { onBranch: 1, onFiles: 0.5 }

function overlapsWith(terms: readonly Term[]): Map<number, number> {
  const overlaps = new Map<number, number>()
  for (const { postings, weight } of terms) {
    for (const posting of postings.listed)
      overlaps.set(posting[0], (overlaps.get(posting[0]) ?? 0) + (weight * posting[1]) / FULL_WEIGHT)
  }
  return overlaps
}

function focusOf(number: number, terms: readonly Term[]): number {
  let focus = 0
  for (const { postings, weight, emphasis } of terms) {
    const held = postings.listed.find((posting) => posting[0] === number)?.[1] ?? 0
    focus += ((held / FULL_WEIGHT) * (weight / emphasis)) ** 2
  }
  return focus
}

function compared(entry: Entry, weighed: Weighed): Pick<Source, 'shared' | 'matches'> {
  const inEntry = foundIn(entry.terms.join(''), weighed.terms)
  const matches = entry.items.map((item, at) => {
    const line = entry.terms[at] ?? ''
    const shared = foundIn(line, inEntry)
    const evidence = shared.length > 0 ? evidenceIn(line, shared, weighed) : 0
    return { item, line, substance: entry.substance[at] ?? 0, warning: entry.warnings[at], shared, evidence }
  })
  return { shared: inEntry, matches }
}

export function sourcesOf(index: RecallIndex, weighed: Weighed, situation: Situation): Source[] {
  const overlaps = overlapsWith(weighed.terms)
  if (overlaps.size === 0) return []
  const opening = weighed.terms.filter(({ opens }) => opens)
  const openingOverlaps = opening.length < weighed.terms.length ? overlapsWith(opening) : overlaps
  const entriesWith = (keys: readonly string[]) =>
    new Set(keys.flatMap((key) => index.postings(key).listed.map(([number]) => number)))
  const onBranch = entriesWith(situation.branch ? [KEY.branch(situation.branch)] : [])
  const onFiles = entriesWith(situation.files.map(KEY.edited))

  const promising: { number: number; promise: number }[] = []
  overlaps.forEach((overlap, number) => {
    const place = 1 + (onBranch.has(number) ? PLACE.onBranch : 0) + (onFiles.has(number) ? PLACE.onFiles : 0)
    promising.push({ number, promise: (overlap + (openingOverlaps.get(number) ?? 0)) * place })
  })
  return promising
    .sort((a, b) => b.promise - a.promise)
    .slice(0, ENTRIES_READ)
    .flatMap(({ number }) => {
      const entry = index.entry(number)
      if (isLeftOut(entry, situation)) return []
      return {
        entry,
        ...compared(entry, weighed),
        overlap: overlaps.get(number) ?? 0,
        focus: focusOf(number, weighed.terms),
        ofBranch: onBranch.has(number) ? onBranch.size : 0,
        isOnFiles: onFiles.has(number),
        isInBrief: !('record' in entry) && situation.briefed.includes(entry.name),
        ageInDays: Math.max(0, index.newest - Date.parse(entry.endedAt)) / DAY_MS,
      }
    })
}
