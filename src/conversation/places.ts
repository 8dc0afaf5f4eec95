import type { Item } from './summary.ts'
import type { Entry, Turn } from './turn.ts'

/**
 * Where in a conversation something was said. A place such as `3r1.4` is a turn, an entry and a sentence:
 * here the fifth sentence of the second reply of turn 3.
 *
 * Items' ids are hashes of places, so the numbering is part of the storage format. It shares no code with
 * the distillers, which are free to change how they split sentences.
 */

const SENTENCE_BREAK =
  /\n+|(?<=[.!?]["”)*]{0,3})\s+|(?<=[。！？])|;\s+|\s→\s|(?:,? so|, and|, but) (?=(?:I|we|let's)\b)/giu

export type Span = [start: number, end: number]

/** The sentences of a text. Two clauses that each have their own subject count as two. */
export function sentenceSpans(text: string): Span[] {
  const spans: Span[] = []
  let start = 0
  for (const { index, 0: separator } of text.matchAll(SENTENCE_BREAK)) {
    spans.push([start, index])
    start = index + separator.length
  }
  spans.push([start, text.length])
  return spans.filter((span) => /\p{L}/u.test(text.slice(...span)))
}

/** In lower case. Scripts that are written without spaces count each character as a word. */
export const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|[\p{L}\p{N}]+/gu) ?? []

export interface Sentence {
  place: string
  speaker: Item['speaker']
  text: string
  /** The whole text of its entry, and that text's sentences, of which this one is at `index`. */
  entry: { text: string; spans: Span[] }
  index: number
}

/** The letter that stands for the entry's kind in a place, and the entry's text. */
function contentOf(entry: Entry): [letter: string, text: string] | undefined {
  if (entry.kind === 'prompt') return ['p', [entry.question, entry.text].filter(Boolean).join('\n')]
  if (entry.kind === 'reply') return ['r', entry.text]
  if (entry.kind === 'plan') return ['l', entry.text]
  if (entry.kind === 'todos') return ['t', entry.todos.map(({ text }) => text).join('\n')]
  if (entry.kind === 'commit') return ['c', entry.message]
  if (entry.kind === 'compaction') return ['s', entry.summary ?? '']
  return undefined
}

/** Entries are counted by kind, so that a place stays when a reader learns to see another kind. */
export function sentencesOfTurn({ number, entries }: Turn): Sentence[] {
  const counts = new Map<string, number>()
  return entries.flatMap((each) => {
    const [letter, text] = contentOf(each) ?? []
    if (letter === undefined || text === undefined) return []
    const nth = counts.get(letter) ?? 0
    counts.set(letter, nth + 1)
    const entry = { text, spans: sentenceSpans(text) }
    const speaker = each.kind === 'prompt' ? 'user' : 'agent'
    return entry.spans.map((span, index): Sentence => {
      return { place: `${number}${letter}${nth}.${index}`, speaker, text: text.slice(...span), entry, index }
    })
  })
}
