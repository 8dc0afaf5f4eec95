import { type Complete, estimatedTokens, ModelError, promptTokens } from '../../conversation/completion.ts'
import { MAX_TITLE } from '../../conversation/summary.ts'
import type { Turn } from '../../conversation/turn.ts'
import { clip, oneLine } from '../../util/text.ts'
import { ownTurns } from '../content.ts'
import { relativeText } from '../paths.ts'
import type { ModelSummary } from './combine.ts'
import { groundedIn } from './grounding.ts'
import { type ChunkNotes, itemsOf, type Notebook, standingChunks } from './notebook.ts'
import { chunksOf, type Piece, piecesOf } from './pieces.ts'
import { ask, type Note, promptOf, REVIEW_NOTES, TAKE_NOTES } from './questions.ts'

export interface ModelRun {
  complete: Complete
  redact(text: string): string
  roots: readonly string[]
  chunkTokens: number
  /** The tokens that may still be spent. */
  allowance: number
  /** From the last run. It is added to, and handed to `keep` whenever it has been. */
  notebook?: Notebook
  keep?(notebook: Notebook): void
}

export interface ModelOutcome {
  /** Missing when the allowance covered no turn at all. */
  summary?: ModelSummary
  /** The allowance ran out before the last turn. */
  isCapped: boolean
}

const CONCURRENT_CALLS = 3
const MAX_NOTES_PER_CHUNK = 60
const MAX_NOTE = 600
/** Set aside with each chunk, for its answer and for that answer's part in the review. */
const NOTES_TOKENS = 3000

const linesOf = (pieces: readonly Piece[]) => pieces.map(({ line }) => line)
const listed = (notes: readonly Note[]) =>
  notes.map(({ turn, section, text }, at) => `${at + 1}. t${turn} ${section}: ${text}`)

/** After a failure nothing more is started, and what is under way is finished, since it is paid for. */
async function inParallel<Each>(work: readonly Each[], task: (each: Each) => Promise<void>): Promise<void> {
  const waiting = [...work]
  const errors: unknown[] = []
  async function takeTurns() {
    for (let next = waiting.shift(); next && errors.length === 0; next = waiting.shift()) {
      await task(next).catch((error) => errors.push(error))
    }
  }
  await Promise.all(Array.from({ length: CONCURRENT_CALLS }, takeTurns))
  if (errors.length > 0) throw errors[0]
}

function affordable(chunks: readonly Piece[][], allowance: number): Piece[][] {
  let left = allowance
  return chunks.filter((chunk) => {
    left -= promptTokens(promptOf(TAKE_NOTES, linesOf(chunk))) + NOTES_TOKENS
    return left >= 0
  })
}

/** Notes are taken on each chunk that is new. Where there are several, one more call strikes out what no longer holds. */
export async function distilWithModel(turns: readonly Turn[], run: ModelRun): Promise<ModelOutcome> {
  const { complete, redact, roots, chunkTokens, notebook = { chunks: [] } } = run
  const clean = (text: string) => redact(relativeText(redact(text), roots))
  // The agent retells what it accepts of a subagent's report, so no model is paid to read both.
  const told = turns.map((turn) => ({ ...turn, entries: turn.entries.filter(({ kind }) => kind !== 'report') }))
  const pieces = piecesOf(ownTurns(told), clean, chunkTokens)
  const isGrounded = groundedIn(linesOf(pieces))
  const tidied = (text: string) => clean(oneLine(text))
  const titleOf = (said: string) => [clip(tidied(said), MAX_TITLE)].find(isGrounded) ?? ''

  async function takeNotes(chunk: Piece[]): Promise<void> {
    const { title, items } = await ask(complete, TAKE_NOTES, linesOf(chunk))
    const isCited = ({ turn, speaker, section }: Note) =>
      chunk.some((piece) => piece.turn === turn && piece.speaker === speaker) &&
      (section !== 'Instructions' || speaker === 'user')
    const notes = items
      .slice(0, MAX_NOTES_PER_CHUNK)
      .filter((note) => isCited(note) && note.text.length <= MAX_NOTE)
      .map((note) => ({ ...note, text: tidied(note.text) }))
      .filter(({ text }) => text !== '' && isGrounded(text))
    if (items.length > 0 && notes.length === 0) throw new ModelError('the transcript bears out none of its items')
    notebook.chunks.push({ keys: chunk.map(({ key }) => key), title: titleOf(title), notes })
    run.keep?.(notebook)
  }

  async function reviewed(chunks: readonly ChunkNotes[]): Promise<{ title: string; notes: Note[] }> {
    const notes = chunks.flatMap((chunk) => chunk.notes)
    const telling = chunks.filter((chunk) => chunk.notes.length > 0)
    if (telling.length < 2) return { title: telling[0]?.title ?? '', notes }
    const of = listed(notes).join('\n')
    if (notebook.review?.of !== of) {
      const { title, obsolete } = await ask(complete, REVIEW_NOTES, listed(notes))
      notebook.review = { of, title: titleOf(title), obsolete }
      run.keep?.(notebook)
    }
    const { title, obsolete } = notebook.review
    return { title, notes: notes.filter((_, at) => !obsolete.includes(at + 1)) }
  }

  const sent = new Set(notebook.chunks.flatMap(({ keys }) => keys))
  const unsent = pieces.filter(({ key }) => !sent.has(key))
  const chunks = chunksOf(unsent, chunkTokens)
  const earlierNotes = estimatedTokens(listed(notebook.chunks.flatMap(({ notes }) => notes)).join('\n'))
  const due = affordable(chunks, run.allowance - earlierNotes)
  await inParallel(due, takeNotes)

  const firstUnread = chunks[due.length]?.[0]
  const isCapped = firstUnread !== undefined
  const { title, notes } = await reviewed(standingChunks(notebook, pieces))
  const last = turns.at(-1)
  if (isCapped && notes.length === 0) return { isCapped }
  if (!last || notes.length === 0) throw new ModelError('it noted nothing')
  const reach = firstUnread
    ? { turn: firstUnread.turn, entries: 0 }
    : { turn: last.number, entries: last.entries.length }
  return { summary: { title, items: itemsOf(notes), reach }, isCapped }
}
