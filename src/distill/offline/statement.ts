import type { Item, Section } from '../../conversation/summary.ts'
import { clip } from '../../util/text.ts'
import { termsOf } from './terms.ts'

/** Something said in the session that could become an item. */
export interface Statement extends Omit<Item, 'rank'> {
  /** How much its speaker, place and wording promise, before its terms are weighed. 1 is ordinary. */
  weight: number
  terms: string[]
}

export type Origin = Pick<Item, 'turn' | 'speaker'>

/** Makes a text from the transcript fit to show: relative paths, and no terminal escapes. */
export type Clean = (text: string) => string

const MAX_ITEM = 480

/** Sentences are joined into one item only up to this length. */
export const MAX_JOINED = 260

export function statement(section: Section, text: string, weight: number, { turn, speaker }: Origin): Statement {
  const line = clip(text, MAX_ITEM)
  return { section, text: line, turn, speaker, weight, terms: termsOf(line) }
}
