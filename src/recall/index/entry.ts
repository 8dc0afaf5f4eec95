import type { Item } from '../../conversation/summary.ts'
import type { StoredItem } from '../../knowledge/items.ts'
import type { Session } from '../../memory/session-file.ts'

/** What the recall index holds of a session, or of one thing that was recorded on purpose. It is all that a hook reads. */
export type Entry = (Session | Recorded) & {
  /** The `termLine` of each item. */
  terms: string[]
  /** The `substanceOf` each item. */
  substance: number[]
  /** By the place of a lesson among the items, the `termLine` of what it warns against. */
  warnings: Record<number, string>
}

export const FULL_SUBSTANCE = 50

/** Shaped as a session of one item, so that both are ranked alike. */
export interface Recorded extends Pick<Session, 'author' | 'email' | 'branch' | 'endedAt' | 'files'> {
  record: StoredItem
  items: [Item]
}

/** The session that it is, or that recorded it. */
export const sessionOf = (entry: Session | Recorded): string | undefined =>
  'record' in entry ? entry.record.session : entry.name

/** An item that may be told, with where it is from. */
export interface Candidate {
  entry: Entry
  item: Item
  score: number
  /** Why it was chosen, for a person who asks. */
  reasons: string[]
}

/** What a later session could act on wrongly if it did not know. */
export const isLesson = ({ section, tentative }: Item): boolean =>
  section === 'Dead ends' || (section === 'Decisions' && !tentative)

/** An entry that a key leads to, and how strongly. Entries are numbered across the whole index. */
export type Posting = [entry: number, weight: number]

export interface Postings {
  /** How many entries have the key, which may be more than are listed. Of a common key it is an estimate. */
  count: number
  /** The newest first. */
  listed: Posting[]
}

export interface RecallIndex {
  size: number
  /** When the newest entry ended, in milliseconds. Age is measured from here, so a pause makes nothing stale. */
  newest: number
  postings(key: string): Postings
  entry(number: number): Entry
}

/** The keys that are not terms. No term has a colon. */
export const KEY = {
  /** Sessions on a branch that is no trunk. */
  branch: (name: string) => `branch:${name}`,
  /** Sessions that edited a file. */
  edited: (path: string) => `edited:${path}`,
  /** The same, on a branch that is no trunk. */
  editedOnBranch: (path: string) => `edited-on-branch:${path}`,
  /** Decisions and dead ends that were recorded while a file was being changed. */
  recorded: (path: string) => `recorded:${path}`,
  /** Sessions with a lesson that edited a file. */
  lesson: (path: string) => `lesson:${path}`,
  /** Entries with a lesson that names a file, by the last part of its path. */
  named: (path: string) => `named:${path.slice(path.lastIndexOf('/') + 1)}`,
}

/** What a segment holds besides the postings of each key. */
export const SEGMENT_KEY = {
  units: '#units',
  /** For each entry, the number of its unit. */
  unitOfEntry: '#unit-of',
  entry: (number: number) => `#${number}`,
}

export interface SegmentHead {
  size: number
  newest: number
}
