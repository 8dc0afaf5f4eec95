import type { Origin } from './documents.ts'
import type { Query, QueryToken, Word } from './query.ts'
import { type Segment, visitPostings } from './segment.ts'
import type { Part } from './segmented.ts'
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

/** By document, and zero for one that does not match. A common word is in most, where a map would be slow. */
type Scores = Float64Array

const SATURATION = 1.2
const LENGTH_WEIGHT = 0.6
const PREFIX_WEIGHT = 0.4
/** The weight of a match in which the parts of a name are found separately. */
const SCATTERED_WEIGHT = 0.5

export class Ranker {
  /** Zero for a document that is struck out. */
  private readonly lengths: Float32Array
  private readonly starts: number[] = []
  private readonly live: number
  private readonly meanLength: number

  constructor(private readonly parts: readonly Omit<Part<Segment>, 'name'>[]) {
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

  /** The score of each document for the terms. */
  private scores(key: string, accepts = (term: string) => term === key): Scores {
    const { lengths, meanLength } = this
    const scores = new Float64Array(lengths.length)
    const holders: number[] = []
    for (const [at, { segment }] of this.parts.entries()) {
      const start = this.starts[at] ?? 0
      visitPostings(segment, key, accepts, (own, count) => {
        const document = start + own
        if (!lengths[document]) return
        if (!scores[document]) holders.push(document)
        scores[document] = (scores[document] ?? 0) + count
      })
    }
    const rarity = Math.log(1 + (this.live - holders.length + 0.5) / (holders.length + 0.5))
    for (const document of holders) {
      const count = scores[document] ?? 0
      const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (lengths[document] ?? 0)) / meanLength
      scores[document] = (rarity * count * (SATURATION + 1)) / (count + SATURATION * length)
    }
    return scores
  }

  /** The sums, for the documents that are in at least `needed` of the lists. */
  private summed(lists: readonly Scores[], needed: number): Scores {
    if (lists.length === 1 && lists[0]) return lists[0]
    const sums = new Float64Array(this.lengths.length)
    for (const list of lists) addTo(sums, list)
    if (needed <= 1) return sums
    const counts = this.counted(lists)
    for (let at = 0; at < sums.length; at++) if ((counts[at] ?? 0) < needed) sums[at] = 0
    return sums
  }

  /** How many of the lists each document is in. */
  private counted(lists: readonly Scores[]): Uint16Array {
    const counts = new Uint16Array(this.lengths.length)
    for (const list of lists) for (let at = 0; at < list.length; at++) if (list[at]) counts[at] = (counts[at] ?? 0) + 1
    return counts
  }

  private tokenScores({ whole, parts, needed, prefix }: QueryToken): Scores {
    const scores = whole ? this.scores(whole) : new Float64Array(this.lengths.length)
    const ofParts = parts.map((part) => this.scores(part))
    if (parts.length > 0) addTo(scores, this.summed(ofParts, needed), whole ? SCATTERED_WEIGHT : 1)
    if (!prefix) return scores
    // The word and its longer forms are scored as one term, so that a rare longer form cannot outrank the word itself.
    const longer = this.scores(prefix, (term) => term.startsWith(prefix) || term === whole)
    return addTo(scores, longer, PREFIX_WEIGHT)
  }

  private wordScores({ tokens, paths }: Word): Scores {
    const ofTokens = tokens.map((token) => this.tokenScores(token))
    return paths.reduce((sums, path) => addTo(sums, this.scores(path)), this.summed(ofTokens, tokens.length))
  }

  /** Those that edited or mention the file, or one in the folder. */
  private concerning(file: string): Scores {
    const term = pathTerm(file)
    const inside = this.scores(`${term}/`, (other) => other.startsWith(`${term}/`))
    return addTo(inside, this.scores(term))
  }

  /** The best few: those with the most of the words first, then the best scored, then the newest. With no words, the newest. */
  rank({ words }: Query, { accepts, file }: Scope, limit: number): Candidate[] {
    const ofWords = words.map((word) => this.wordScores(word))
    const [scores, counts] = [this.summed(ofWords, 1), this.counted(ofWords)]
    const allowed = file === undefined ? undefined : this.concerning(file)
    let best: Candidate[] = []
    let last: Candidate | undefined
    for (const [part, { segment }] of this.parts.entries()) {
      const { table } = segment
      for (let own = 0, document = this.starts[part] ?? 0; own < table.unit.length; own++, document++) {
        const score = words.length > 0 ? (scores[document] ?? 0) : 1
        const found = counts[document] ?? 0
        if (!score || allowed?.[document] === 0 || (last && (found - last.words || score - last.score) < 0)) continue
        const origin = table.origins[table.origin[own] ?? 0]
        const time = table.time[own] ?? 0
        if (!origin || !accepts(origin, time)) continue
        const unit = table.units[table.unit[own] ?? 0] ?? ''
        if (best.push({ unit, position: table.position[own] ?? 0, words: found, score, time }) < 2 * limit) continue
        best = best.sort(bestFirst).slice(0, limit)
        last = best.at(-1)
      }
    }
    return best.sort(bestFirst).slice(0, limit)
  }
}

export const bestFirst = (a: Candidate, b: Candidate): number =>
  b.words - a.words || b.score - a.score || b.time - a.time

function addTo(sums: Scores, more: Scores, weight = 1): Scores {
  for (let at = 0; at < sums.length; at++) sums[at] = (sums[at] ?? 0) + (more[at] ?? 0) * weight
  return sums
}
