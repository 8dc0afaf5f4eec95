import type { Postings, RecallIndex } from '../index/entry.ts'
import type { Question, Sought } from './question.ts'

/** A prompt's terms, each weighed by how few entries have it. The unit is one word that no other entry has. */

interface Weight {
  /** As it stands in a `termLine`. */
  spaced: string
  weight: number
}

export interface Term extends Sought, Weight {
  postings: Postings
}

export interface Weighed {
  /** Those that some entry has, the weightiest first. */
  terms: Term[]
  /** Words that stand together, as those of an error message do. */
  phrases: Weight[]
  /** The weight of the whole prompt, with the terms that no entry has. */
  total: number
}

/** Rarity is judged as if there were this many more entries, since a short history makes every word look common. */
const UNSEEN_ENTRIES = 20
/** In a short history an ordinary word is rare by chance, so it counts in full only from this many entries. */
const TRUST = { least: 0.55, fullAt: 60 }
const PHRASE_WEIGHT = 0.5
/** A long item matches more by chance. */
const USUAL_LINE_LENGTH = 110
const LENGTH_WEIGHT = 0.3

export const weightOf = (weights: readonly Weight[]): number => weights.reduce((sum, { weight }) => sum + weight, 0)

/** Those that a `termLine` has. */
export const foundIn = <Each extends Weight>(line: string, weights: readonly Each[]): Each[] =>
  weights.filter(({ spaced }) => line.includes(spaced))

/** What an item shares with the prompt: these terms of its line, and more for those that stand together in both. */
export function evidenceIn(line: string, shared: readonly Term[], { phrases }: Weighed): number {
  const together = shared.length > 1 ? weightOf(foundIn(line, phrases)) : 0
  const length = 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * Math.max(1, line.length / USUAL_LINE_LENGTH)
  return (weightOf(shared) + together) / length
}

export function weigh(index: RecallIndex, { sought, words }: Question): Weighed {
  const rarityOf = (count: number) => Math.log(1 + (index.size + UNSEEN_ENTRIES) / (Math.max(1, count) + 0.5))
  const trust = Math.min(1, Math.max(TRUST.least, Math.log(index.size) / Math.log(TRUST.fullAt)))
  const all = sought.map((each): Term => {
    const postings = index.postings(each.term)
    const weight = ((each.isName ? 1 : trust) * each.emphasis * rarityOf(postings.count)) / rarityOf(1)
    return { ...each, postings, spaced: ` ${each.term} `, weight }
  })
  const terms = all.filter(({ postings }) => postings.count > 0).sort((a, b) => b.weight - a.weight)
  const weights = new Map(terms.map(({ term, weight }) => [term, weight]))
  const phrases = new Map<string, Weight>()
  for (const [at, first] of words.entries()) {
    const [one, other] = [weights.get(first), weights.get(words[at + 1] ?? '')]
    const spaced = ` ${first} ${words[at + 1]} `
    if (one && other) phrases.set(spaced, { spaced, weight: PHRASE_WEIGHT * (one + other) })
  }
  return { terms, phrases: [...phrases.values()], total: weightOf(all) }
}
