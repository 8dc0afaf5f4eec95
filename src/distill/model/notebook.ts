import type { Item } from '../../conversation/summary.ts'
import type { Piece } from './pieces.ts'
import type { Note } from './questions.ts'

/** What a model has said of one session so far. It is plain JSON, kept so that no line is paid for twice. */

export interface ChunkNotes {
  /** Of the pieces that were sent. */
  keys: string[]
  title: string
  notes: Note[]
}

export interface Notebook {
  chunks: ChunkNotes[]
  /** `of` is the list that was reviewed. Once a note is added or rewound, the review no longer holds. */
  review?: { of: string; title: string; obsolete: number[] }
}

/** The notes of the turns that are still there, oldest first, by chunk. */
export function standingChunks({ chunks }: Notebook, pieces: readonly Piece[]): ChunkNotes[] {
  const places = new Map(pieces.map(({ key }, at) => [key, at]))
  const turns = new Set(pieces.map(({ turn }) => turn))
  const placeOf = ({ keys }: ChunkNotes) => places.get(keys.find((key) => places.has(key)) ?? '') ?? -1
  return chunks
    .filter((chunk) => placeOf(chunk) >= 0)
    .sort((a, b) => placeOf(a) - placeOf(b))
    .map((chunk) => ({
      ...chunk,
      // The title may tell of what was rewound.
      title: chunk.keys.every((key) => places.has(key)) ? chunk.title : '',
      notes: chunk.notes.filter(({ turn }) => turns.has(turn)),
    }))
}

const IMPORTANCE = { high: 0, medium: 1, low: 2 }

/** The goal first, then by importance, and of equals the later. */
export function itemsOf(notes: readonly Note[]): Item[] {
  const once = notes.filter((note) => notes.findLast(({ text }) => text === note.text) === note)
  const weight = ({ section, importance }: Note) => (section === 'Goal' ? -1 : IMPORTANCE[importance])
  const order = once.toSorted((a, b) => weight(a) - weight(b) || b.turn - a.turn)
  return once.map((note) => {
    const { section, text, turn, speaker } = note
    return { section, text, turn, speaker, rank: order.indexOf(note) + 1 }
  })
}
