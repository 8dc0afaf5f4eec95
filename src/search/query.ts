import { folded, isUnspaced, pairsOf, partsOf, pathsIn, pathTerm, termOf, termsOfToken, tokensOf } from './terms.ts'

/** One token of a query. It matches as a whole, or when enough of its parts do. */
export interface QueryToken {
  whole?: string
  parts: string[]
  needed: number
  /** Longer terms that start with this also match, with a lower score. */
  prefix?: string
}

/** What was typed between spaces. It is found where all of its tokens are. */
export interface Word {
  tokens: QueryToken[]
  /** The terms of the path that it is, if it is one. */
  paths: string[]
}

export interface Query {
  words: Word[]
  /** As typed, folded. */
  phrase: string
}

const MAX_WORDS = 32
const MAX_PARTS = 32
const FILLERS = new Set(
  'a an and are did do does for how i in is it of on or that the this to was we were what when where which who why with'.split(
    ' ',
  ),
)

function soughtOf(token: string): QueryToken {
  const parts = partsOf(token).slice(0, MAX_PARTS)
  if (isUnspaced(token)) {
    // Text without spaces may be a whole sentence, so a majority of its pairs is enough: one
    // particle must not prevent a match.
    const pairs = parts.length > 1 ? pairsOf(parts) : parts
    return { parts: pairs, needed: Math.floor(pairs.length / 2) + 1 }
  }
  const whole = parts.join('')
  const isPrefix = /^(\D{4,}|[0-9a-f]{7,})$/.test(whole)
  const several = parts.length > 1 ? parts.map(termOf) : []
  return { whole: termOf(whole), parts: several, needed: parts.length, prefix: isPrefix ? whole : undefined }
}

export function parseQuery(typed: string): Query {
  const all = [...new Set(typed.split(/\s+/))].filter((word) => tokensOf(word).length > 0)
  const telling = all.filter((word) => !FILLERS.has(word.toLowerCase()))
  const words = (telling.length > 0 ? telling : all).slice(0, MAX_WORDS).map((word) => ({
    tokens: tokensOf(word).slice(0, MAX_PARTS).map(soughtOf),
    paths: pathsIn(word).map(pathTerm),
  }))
  return { words, phrase: folded(typed).replace(/\s+/g, ' ').trim() }
}

/** A quick test that most texts with none of the query's terms fail. It spares them being cut into terms. */
export function mayHold({ words }: Query): (text: string) => boolean {
  const terms = words.flatMap(({ tokens }) => tokens).flatMap(({ whole, parts }) => [whole ?? [], parts].flat())
  // A stem's end may differ from the word's, as "retri" does from "retry" and "die" from "dying".
  const openings = terms.map((term) => term.slice(0, Math.max(1, term.length - (term.endsWith('ie') ? 2 : 1))))
  return (text) => {
    const joined = folded(text).replace(/[-._]/g, '')
    return openings.some((opening) => joined.includes(opening))
  }
}

/** The query's terms that a token of a text holds. */
export function soughtIn({ words }: Query, token: string): string[] {
  const terms = termsOfToken(token)
  return words
    .flatMap(({ tokens }) => tokens)
    .flatMap(({ whole, parts, prefix }) => {
      const isWhole = terms.some((term) => term === whole || (prefix !== undefined && term.startsWith(prefix)))
      return whole && isWhole ? [whole, ...parts] : parts.filter((part) => terms.includes(part))
    })
}
