import type { Document, Origin } from './documents.ts'
import { pathsIn, pathTerm, termsOfToken, tokensOf } from './terms.ts'

/** An inverted index of some units that never changes once built. Its terms are in shards, so a query loads few. */

/** One entry for each document. Columns of numbers parse much faster than rows. */
export interface Table {
  units: string[]
  origins: Origin[]
  /** Indices into `units` and `origins`. */
  unit: number[]
  origin: number[]
  /** Which of its unit's documents it is. */
  position: number[]
  /** In milliseconds, or 0 if unknown. */
  time: number[]
  length: number[]
  shards: number
}

/**
 * For each term: a line break, the term, NUL and its postings, which are `gap` or `gap:count` for each document, in base 36,
 * each followed by a space. It is searched as bytes, since a common word has thousands of postings.
 */
export type Shard = Buffer

export interface Segment {
  table: Table
  shard(number: number): Shard
}

const SHARD_CHARACTERS = 50_000
const SHARD_KEY_LENGTH = 3
const TITLE_WEIGHT = 3

/** By the term's first letters, so that the terms with one prefix are together. */
function shardOf(term: string, shards: number): number {
  let hash = 0
  for (let at = 0; at < Math.min(SHARD_KEY_LENGTH, term.length); at++) hash = hash * 8191 + term.charCodeAt(at)
  return hash % shards
}

/** The documents that hold a term, with how often. It is written as documents are added. */
class Postings {
  private readonly entries: string[] = []
  private written = 0
  private document = 0
  private count = 0

  add(document: number, weight: number): void {
    if (document !== this.document) this.flush()
    this.document = document
    this.count += weight
  }

  private flush(): void {
    if (this.count === 0) return
    const gap = (this.document - this.written).toString(36)
    this.entries.push(this.count === 1 ? gap : `${gap}:${this.count.toString(36)}`)
    this.written = this.document
    this.count = 0
  }

  encoded(): string {
    this.flush()
    return `${this.entries.join(' ')} `
  }
}

function memoised<Value>(known: Map<string, Value>, make: (key: string) => Value): (key: string) => Value {
  return (key) => {
    let value = known.get(key)
    if (value === undefined) {
      value = make(key)
      known.set(key, value)
    }
    return value
  }
}

function sharded(terms: Map<string, Postings>): Shard[] {
  const entries = [...terms].map(([term, postings]) => ({ term, text: `\n${term}\0${postings.encoded()}` }))
  const size = entries.reduce((sum, { text }) => sum + text.length, 1)
  const shards = Array.from({ length: Math.ceil(size / SHARD_CHARACTERS) }, (): string[] => [])
  for (const { term, text } of entries) shards[shardOf(term, shards.length)]?.push(text)
  return shards.map((texts) => Buffer.from(`${texts.join('')}\n`))
}

export function buildSegment(units: Iterable<readonly [string, readonly Document[]]>): Segment {
  const table: Table = { units: [], origins: [], unit: [], origin: [], position: [], time: [], length: [], shards: 0 }
  const terms = new Map<string, Postings>()
  const postingsOf = memoised(terms, () => new Postings())
  const postingsOfToken = memoised(new Map<string, Postings[]>(), (token) => termsOfToken(token).map(postingsOf))
  const originNumber = memoised(new Map<string, number>(), (key) => table.origins.push(JSON.parse(key)) - 1)

  function add(number: number, { id, title = '', lines, files }: Document): number {
    const texts = [id, ...files, ...lines.map(({ text }) => text)]
    let length = 0
    for (const [at, text] of [title, ...texts].entries()) {
      for (const token of tokensOf(text)) {
        for (const postings of postingsOfToken(token)) postings.add(number, at === 0 ? TITLE_WEIGHT : 1)
        length++
      }
    }
    for (const path of [...files, ...texts.flatMap(pathsIn)]) postingsOf(pathTerm(path)).add(number, 1)
    return length
  }

  for (const [unit, documents] of units) {
    if (documents.length > 0) table.units.push(unit)
    for (const [position, document] of documents.entries()) {
      const { author, email, agent, branch, time } = document
      table.length.push(add(table.unit.length, document))
      table.unit.push(table.units.length - 1)
      table.origin.push(originNumber(JSON.stringify({ author, email, agent, branch })))
      table.position.push(position)
      table.time.push(time ? Date.parse(time) : 0)
    }
  }
  const shards = sharded(terms)
  return { table: { ...table, shards: shards.length }, shard: (number) => shards[number] ?? Buffer.alloc(0) }
}

const [LINE_BREAK, SPACE, ZERO, COLON, LETTER_A] = [0x0a, 0x20, 0x30, 0x3a, 0x61]

/** Visits the documents of each term that `accepts`. Those terms must share their first three letters with `key`. */
export function visitPostings(
  segment: Segment,
  key: string,
  accepts: (term: string) => boolean,
  visit: (document: number, count: number) => void,
): void {
  const shard = segment.shard(shardOf(key, segment.table.shards))
  const opening = Buffer.from(`\n${key.slice(0, SHARD_KEY_LENGTH).replace(/[\ud800-\udbff]$/, '')}`)
  for (let start = shard.indexOf(opening); start >= 0; start = shard.indexOf(opening, start + 1)) {
    const termEnd = shard.indexOf(0, start)
    if (termEnd >= 0 && accepts(shard.toString('utf8', start + 1, termEnd)))
      decodePostings(shard, termEnd + 1, shard.indexOf(LINE_BREAK, termEnd), visit)
  }
}

function decodePostings(shard: Shard, start: number, end: number, visit: (document: number, count: number) => void) {
  let document = 0
  let gap = -1
  let number = 0
  for (let at = start; at < end; at++) {
    const code = shard[at] ?? SPACE
    if (code === SPACE) {
      document += gap < 0 ? number : gap
      visit(document, gap < 0 ? 1 : number)
      gap = -1
      number = 0
    } else if (code === COLON) {
      gap = number
      number = 0
    } else number = number * 36 + (code < COLON ? code - ZERO : code - LETTER_A + 10)
  }
}
