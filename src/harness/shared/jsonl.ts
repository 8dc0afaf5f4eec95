import { createHash } from 'node:crypto'
import type { Entry } from '../../conversation/turn.ts'
import { decodeText } from '../../util/encoding.ts'
import { overLimit } from '../../util/limits.ts'
import { parseJson } from '../../util/text.ts'
import { addWarning } from '../../util/warnings.ts'
import type { Reading, ReadOptions } from '../harness.ts'
import { type BuilderState, ConversationBuilder } from './builder.ts'
import { type Fields, fieldsOf, isFields } from './fields.ts'
import { eachLine, type TranscriptFile, withTranscript } from './lines.ts'
import { leadingRecords, salvage } from './salvage.ts'

/** Raise it when a cursor's shape or meaning changes: transcripts are then read again from the start. */
export const CURSOR_VERSION = 4
const FINGERPRINT_BYTES = 4096
/** How an array, or an object over several lines, opens. */
const REFORMATTED = /^(\[[\s{]|\{\n)/

/** One agent's JSONL format. */
export interface JsonlFormat<State> {
  /** What the parser remembers between records. It is saved as JSON: keep it bounded and its texts redacted. */
  initialState(): State
  parser(builder: ConversationBuilder, state: State): RecordParser
}

export interface RecordParser {
  /** A shortcut that handles a line without parsing it. It returns true only if it did what `take` would have. */
  skim?(line: Buffer): boolean
  /** False when the record is in no shape that this version knows. */
  take(record: Fields): boolean
  /** Whether an object found in a damaged line is a whole record, and not a part of one. */
  isRecord?(value: Fields): boolean
  /** Entries that end the conversation as it stands, but that later records may change. */
  unsettled?(): Entry[]
}

interface Cursor<State> {
  version: number
  whole: boolean
  offset: number
  fingerprint: string
  builder: BuilderState
  state: State
}

/** Hashes both ends of what was read, which tells a file that grew from one that was replaced. */
async function fingerprintOf(file: TranscriptFile, offset: number): Promise<string> {
  const length = Math.min(offset, FINGERPRINT_BYTES)
  const ends = await Promise.all([file.bytes(0, length), file.bytes(offset - length, length)])
  return createHash('sha256').update(Buffer.concat(ends)).digest('base64url')
}

async function resumable<State>(file: TranscriptFile, { previous, whole = false }: ReadOptions) {
  const saved = fieldsOf(previous?.cursor)
  const { offset } = saved
  if (!previous || saved.version !== CURSOR_VERSION || saved.whole !== whole) return undefined
  // The encoding is not known from fewer than two bytes, so nothing was read from them.
  if (typeof offset !== 'number' || !Number.isInteger(offset) || offset < 2 || offset > file.size) return undefined
  if (saved.fingerprint !== (await fingerprintOf(file, offset))) return undefined
  return structuredClone(previous) as Reading & { cursor: Cursor<State> }
}

/** Reads what is new in a JSONL transcript, in flat memory. Damage costs only the record that it is in. */
export function readJsonl<State>(path: string, options: ReadOptions, format: JsonlFormat<State>): Promise<Reading> {
  return withTranscript(path, async (file) => {
    if (REFORMATTED.test(decodeText(await file.bytes(0, 8)))) {
      addWarning(`${path} is not one JSON record a line, as its agent writes it. Was it reformatted?`)
    }
    const previous = await resumable<State>(file, options)
    const resumed = previous && { conversation: previous.conversation, state: previous.cursor.builder }
    const builder = new ConversationBuilder(options, resumed)
    const state = previous?.cursor.state ?? format.initialState()
    const parser = format.parser(builder, state)
    const take = (record: Fields) => builder.countRecord(parser.take(record))

    function readLine(line: Buffer | undefined): undefined {
      if (!line) addWarning(`Skipped a line of ${path}: it is ${overLimit('transcriptLineBytes')}.`)
      if (!line || parser.skim?.(line)) return void builder.countRecord(line !== undefined)
      const value = parseJson(line.toString())
      if (isFields(value)) return void take(value)
      const { records, damaged } = salvage(line, parser.isRecord)
      records.forEach(take)
      if (damaged) builder.countRecord(false)
    }

    const { offset: tailOffset, tail } = await eachLine(file, previous?.cursor.offset ?? 0, readLine)
    // The agent may still be writing a last line that has no newline, so only its whole records are taken.
    const { records, length } = leadingRecords(tail)
    records.forEach(take)
    const offset = tailOffset + (file.utf16 ? 2 * tail.toString('utf8', 0, length).length : length)

    const built = builder.finish(parser.unsettled?.())
    const cursor: Cursor<State> = {
      version: CURSOR_VERSION,
      whole: options.whole ?? false,
      offset,
      fingerprint: await fingerprintOf(file, offset),
      builder: built.state,
      state,
    }
    return { conversation: built.conversation, cursor }
  })
}
