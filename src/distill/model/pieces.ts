import { createHash } from 'node:crypto'
import { estimatedTokens } from '../../conversation/completion.ts'
import type { Entry, Turn } from '../../conversation/turn.ts'
import { clip, oneLine, plainText } from '../../util/text.ts'

/** The conversation as a model reads it: lines that are each sent once, in chunks. */

export interface Piece {
  /** The same in every reading of the transcript, until the line is changed or rewound. */
  key: string
  turn: number
  speaker: 'user' | 'agent'
  line: string
}

const MAX_COMMAND = 300
const LABEL_TOKENS = 20

function labelled(entry: Entry): [label: string, text: string] {
  switch (entry.kind) {
    case 'prompt':
      return ['user', entry.question ? `(asked "${entry.question}") ${entry.text}` : entry.text]
    case 'reply':
      return ['agent', entry.text]
    case 'report':
      return ['subagent report', entry.text]
    case 'shell-edit':
      return ['agent changed', entry.path]
    case 'plan':
      return ['agent plan', entry.text]
    case 'todos':
      return ['agent todos', entry.todos.map(({ text, status }) => `[${status}] ${text}`).join('; ')]
    case 'edit':
      return ['agent edited', entry.path]
    case 'command':
      return [entry.failed ? 'agent ran, and it failed' : 'agent ran', entry.command]
    case 'commit':
      return ['agent committed', `${entry.sha ?? ''} ${entry.message}`]
    case 'compaction':
      return ['agent summary', entry.summary ?? '']
  }
}

/** Parts of at most `length`, cut after a sentence or a word where there is one. */
function cut(text: string, length: number): string[] {
  const parts: string[] = []
  for (let at = 0; at < text.length; ) {
    const window = text.slice(at, at + length).replace(/(?<=.)[\ud800-\udbff]$/, '')
    const ends = at + length >= text.length ? [] : [window.lastIndexOf('. ') + 2, window.lastIndexOf(' ') + 1]
    const end = ends.find((each) => each > length / 2) ?? window.length
    parts.push(window.slice(0, end).trim())
    at += end
  }
  return parts
}

/** Every entry is one line, so that no text can pass for another turn or speaker. */
export function piecesOf(turns: readonly Turn[], clean: (text: string) => string, chunkTokens: number): Piece[] {
  const pieces = turns.flatMap(({ number, entries }) =>
    entries.flatMap((entry) => {
      const [label, said] = labelled(entry)
      const text = oneLine(clean(plainText(said)))
      // No character is estimated at more than one token, so a part always fits a chunk.
      const parts = cut(entry.kind === 'command' ? clip(text, MAX_COMMAND) : text, chunkTokens - LABEL_TOKENS)
      return parts.map((part): Piece => {
        const line = `t${number} ${label}: ${part}`
        const key = createHash('sha256').update(line).digest('base64url').slice(0, 12)
        return { key, turn: number, speaker: entry.kind === 'prompt' ? 'user' : 'agent', line }
      })
    }),
  )
  // Within a turn the same edit or command often repeats. Its last time is the one that tells.
  const last = new Map(pieces.map((piece) => [piece.key, piece]))
  return pieces.filter((piece) => last.get(piece.key) === piece)
}

export function chunksOf(pieces: readonly Piece[], chunkTokens: number): Piece[][] {
  const chunks: Piece[][] = []
  let room = 0
  for (const piece of pieces) {
    const size = estimatedTokens(`${piece.line}\n`)
    if (size > room) {
      chunks.push([])
      room = chunkTokens
    }
    chunks.at(-1)?.push(piece)
    room -= size
  }
  return chunks
}
