import type { Entry, RecallIndex } from '../../src/recall/index/entry.ts'
import { postingsOf } from '../../src/recall/index/postings.ts'

/** A recall index in memory, of entries that are given the newest first. */
export function indexOf(entries: readonly Entry[]): RecallIndex {
  const postings = postingsOf(entries)
  return {
    size: entries.length,
    newest: Math.max(...entries.map(({ endedAt }) => Date.parse(endedAt))),
    postings: (key) => postings.get(key) ?? { count: 0, listed: [] },
    entry: (number) => entries[number] as Entry,
  }
}
