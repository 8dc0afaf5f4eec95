import type { Postings, RecallIndex } from '../index/entry.ts'
import type { Question } from './question.ts'

/** A prompt's terms, each weighed by how few entries have it. The functions take an item's `termLine`. */
export interface Weighed {
  terms: { postings: Postings; weight: number }[]
  /** The weight of the whole prompt, with the terms that no entry has. */
  total: number
  matchIn(line: string): number
  /** The same, and more for words that stand together in both, as those of an error message do. */
  evidenceIn(line: string): number
  /** Whether the item has one of the prompt's names, and one that few entries have. */
  hasName(line: string): boolean
  /** The weight of the weightiest term that the item has, as it would be in a long history. */
  rarestIn(line: string): number
  /** The prompt's words that the item has, the weightiest first. */
  wordsIn(line: string): string[]
}

/** Rarity is judged as if there were this many more entries, since a short history makes every word look common. */
const UNSEEN_ENTRIES = 20
/** In a short history an ordinary word is rare by chance, so it counts in full only from this many entries. */
const TRUST = { least: 0.55, fullAt: 60 }
const PHRASE_WEIGHT = 0.5
/** A long item matches more by chance. */
const USUAL_LINE_LENGTH = 110
const LENGTH_WEIGHT = 0.3
const LEAST_NAME_WEIGHT = 0.55
const WORDS_NAMED = 5

interface Weight {
  /** As it stands in a line of terms. */
  spaced: string
  weight: number
}

function weightIn(line: string, weights: readonly Weight[]): number {
  let sum = 0
  for (const { spaced, weight } of weights) if (line.includes(spaced)) sum += weight
  return sum / (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * Math.max(1, line.length / USUAL_LINE_LENGTH))
}

export function weigh(index: RecallIndex, { sought, phrases }: Question): Weighed {
  const rarityOf = (count: number) => Math.log(1 + (index.size + UNSEEN_ENTRIES) / (Math.max(1, count) + 0.5))
  const trust = Math.min(1, Math.max(TRUST.least, Math.log(index.size) / Math.log(TRUST.fullAt)))
  const all = sought.map(({ term, typed, emphasis, isName }) => {
    const postings = index.postings(term)
    const weight = ((isName ? 1 : trust) * emphasis * rarityOf(postings.count)) / rarityOf(1)
    return { term, typed, isName, postings, spaced: ` ${term} `, weight }
  })
  const terms = all.filter(({ postings }) => postings.count > 0).sort((a, b) => b.weight - a.weight)
  const weights = new Map(terms.map(({ term, weight }) => [term, weight]))
  const together = phrases.flatMap(([first, second]) => {
    const [one, other] = [weights.get(first), weights.get(second)]
    return one && other ? { spaced: ` ${first} ${second} `, weight: PHRASE_WEIGHT * (one + other) } : []
  })
  const names = terms.filter(({ isName, weight }) => isName && weight >= LEAST_NAME_WEIGHT)
  const withPhrases = [...terms, ...together]
  return {
    terms,
    total: all.reduce((sum, { weight }) => sum + weight, 0),
    matchIn: (line) => weightIn(line, terms),
    evidenceIn: (line) => weightIn(line, withPhrases),
    hasName: (line) => names.some(({ spaced }) => line.includes(spaced)),
    rarestIn: (line) => (terms.find(({ spaced }) => line.includes(spaced))?.weight ?? 0) / trust,
    wordsIn: (line) =>
      [...new Set(terms.flatMap(({ spaced, typed }) => (line.includes(spaced) ? typed : [])))].slice(0, WORDS_NAMED),
  }
}
