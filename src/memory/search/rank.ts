import type { Origin } from './documents.ts'
import type { Query, Sought, Word } from './query.ts'
import { supersededTerm, visitPostings } from './segment.ts'
import type { Part } from './store.ts'
import { pathTerm } from './terms.ts'

/** BM25 over all the segments. Documents are numbered on from one segment to the next. */

export interface Scope {
  accepts(origin: Origin, time: number): boolean
  /** A file or folder of the project, from its top. */
  file?: string
}

export interface Candidate {
  unit: string
  position: number
  /** How many of the query's words it holds. */
  words: number
  score: number
  time: number
}

const SATURATION = 1.2
const LENGTH_WEIGHT = 0.6
const PREFIX_WEIGHT = 0.4
/** For the parts of a name that are found apart. */
const SCATTERED_WEIGHT = 0.5

export class Ranker {
  /** Zero for a document that is struck out. */
  private readonly lengths: Float32Array
  private readonly starts: number[] = []
  private readonly live: number
  private readonly meanLength: number

  constructor(private readonly parts: readonly Omit<Part, 'name'>[]) {
    this.lengths = new Float32Array(parts.reduce((sum, { segment }) => sum + segment.table.unit.length, 0))
    let [next, live, total] = [0, 0, 0]
    for (const { segment, struck } of parts) {
      const { unit, length } = segment.table
      const gone = new Set(struck)
      this.starts.push(next)
      for (let at = 0; at < unit.length; at++, next++) {
        if (gone.has(unit[at] ?? 0)) continue
        this.lengths[next] = (length[at] ?? 0) + 1
        total += (length[at] ?? 0) + 1
        live++
      }
    }
    this.live = live
    this.meanLength = total / live
  }

  /** The score of each document that holds one of the terms. */
  private scores(key: string, accepts = (term: string) => term === key): Map<number, number> {
    const counts = new Map<number, number>()
    for (const [at, { segment }] of this.parts.entries()) {
      const start = this.starts[at] ?? 0
      visitPostings(segment, key, accepts, (own, count) => {
        if (this.lengths[start + own]) counts.set(start + own, (counts.get(start + own) ?? 0) + count)
      })
    }
    const rarity = Math.log(1 + (this.live - counts.size + 0.5) / (counts.size + 0.5))
    counts.forEach((count, document) => {
      const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (this.lengths[document] ?? 0)) / this.meanLength
      counts.set(document, (rarity * count * (SATURATION + 1)) / (count + SATURATION * length))
    })
    return counts
  }

  private tokenScores({ whole, parts, needed, prefix }: Sought): Map<number, number> {
    const scores = whole ? this.scores(whole) : new Map<number, number>()
    const add = (more: Map<number, number>, weight: number) =>
      more.forEach((score, document) => void scores.set(document, (scores.get(document) ?? 0) + score * weight))
    const ofParts = parts.map((part) => this.scores(part))
    add(summed(ofParts, needed), whole ? SCATTERED_WEIGHT : 1)
    if (!prefix) return scores
    // A rare longer word must not beat the word itself, however common that is.
    const longer = this.scores(prefix, (term) => term.startsWith(prefix) || term === whole)
    add(longer, PREFIX_WEIGHT)
    return scores
  }

  private wordScores({ tokens, paths }: Word): Map<number, number> {
    const ofTokens = tokens.map((token) => this.tokenScores(token))
    const scores = summed(ofTokens, tokens.length)
    for (const [document, bonus] of paths.flatMap((path) => [...this.scores(path)])) {
      scores.set(document, (scores.get(document) ?? 0) + bonus)
    }
    return scores
  }

  /** Those that edited or mention the file, or one in the folder. */
  private concerning(file: string): Set<number> {
    const term = pathTerm(file)
    const inside = this.scores(`${term}/`, (other) => other.startsWith(`${term}/`))
    return new Set([...this.scores(term).keys(), ...inside.keys()])
  }

  isSuperseded(id: string): boolean {
    return this.scores(supersededTerm(id)).size > 0
  }

  /** Those with the most of the words first, then the best scored, then the newest. */
  rank({ words }: Query, { accepts, file }: Scope): Candidate[] {
    const ofWords = words.map((word) => this.wordScores(word))
    const allowed = file === undefined ? undefined : this.concerning(file)
    const candidates: Candidate[] = []
    summed(ofWords, 1).forEach((score, document) => {
      const part = this.starts.findLastIndex((start) => start <= document)
      const own = document - (this.starts[part] ?? 0)
      const table = this.parts[part]?.segment.table
      const origin = table?.origins[table.origin[own] ?? 0]
      const time = table?.time[own] ?? 0
      if (!table || !origin || allowed?.has(document) === false || !accepts(origin, time)) return
      const found = ofWords.reduce((count, scores) => count + Number(scores.has(document)), 0)
      const unit = table.units[table.unit[own] ?? 0] ?? ''
      candidates.push({ unit, position: table.position[own] ?? 0, words: found, score, time })
    })
    return candidates.sort(bestFirst)
  }
}

export const bestFirst = (a: Candidate, b: Candidate): number =>
  b.words - a.words || b.score - a.score || b.time - a.time

/** The sums, for the documents that are in at least `needed` of the lists. */
function summed(lists: readonly Map<number, number>[], needed: number): Map<number, number> {
  if (lists.length === 1 && lists[0]) return lists[0]
  const sums = new Map<number, number>()
  for (const list of lists)
    list.forEach((score, document) => void sums.set(document, (sums.get(document) ?? 0) + score))
  if (needed <= 1) return sums
  for (const document of sums.keys()) {
    if (lists.reduce((count, list) => count + Number(list.has(document)), 0) < needed) sums.delete(document)
  }
  return sums
}
