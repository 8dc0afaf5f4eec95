import { statSync } from 'node:fs'
import { LIMITS } from '../../util/limits.ts'
import { parseJson } from '../../util/text.ts'
import type { ConversationBuilder } from './builder.ts'
import { type Fields, isFields } from './fields.ts'
import type { JsonlFormat } from './jsonl.ts'
import { peek } from './peek.ts'

/** Most agents give each subagent a file of its own. It is read when the main transcript says that it has finished. */

const MAX_REMEMBERED = 100

/** Whether an id from a transcript is safe as part of a file's name. */
export const isPlainId = (id: unknown): id is string => typeof id === 'string' && /^[\w-]{1,64}$/.test(id)

export function sizeOfFile(path: string): number {
  try {
    return statSync(path, { throwIfNoEntry: false })?.size ?? 0
  } catch {
    return 0
  }
}

/** The lines that were not read before, since a subagent can be resumed. Of a huge file, only the end is read. */
export function unreadLines({ subagentOffsets: offsets }: ConversationBuilder, path: string): string[] {
  const size = sizeOfFile(path)
  if (size === 0) return []
  const index = offsets.findIndex((known) => known.path === path)
  const offset = index < 0 ? 0 : (offsets.splice(index, 1)[0]?.offset ?? 0)
  if (offsets.push({ path, offset: size }) > MAX_REMEMBERED) offsets.shift()
  const from = Math.min(size, Math.max(offset, size - LIMITS.transcriptLineBytes))
  return peek(path, size - from, from).split('\n')
}

export const recordsOf = (lines: readonly string[]): Fields[] => lines.map(parseJson).filter(isFields)

/** Adds the edits and commits in a subagent's file, and returns its last reply. `own` picks the records to read. */
export function takeSubagentFile<State>(
  builder: ConversationBuilder,
  path: string,
  format: JsonlFormat<State>,
  own = (records: Fields[]) => records,
): string | undefined {
  return builder.asSubagent(() => {
    const parser = format.parser(builder, format.initialState())
    for (const record of own(recordsOf(unreadLines(builder, path)))) parser.take(record)
  })
}
