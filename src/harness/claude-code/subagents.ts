import { statSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../util/limits.ts'
import { parseJson } from '../../util/text.ts'
import { type Fields, fieldsOf, isFields, stringOf, textsOf } from '../shared/fields.ts'
import { peek } from '../shared/peek.ts'

const MOST_REMEMBERED = 100

/** How many bytes of each recent subagent's file were read. One can be resumed, and then writes on. */
export type SubagentOffsets = { id: string; offset: number }[]

/** The subagent whose end this record reports, as a tool's result or as a notification. */
export function finishedSubagent(record: Fields): string | undefined {
  const { agentId, status } = fieldsOf(record.toolUseResult)
  if (status === 'async_launched') return undefined
  const [text] = textsOf(fieldsOf(record.message).content)
  const id = stringOf(agentId) ?? /^<task-notification>\s*<task-id>([^<]+)/.exec(text ?? '')?.[1]
  return id && /^[\w-]{1,64}$/.test(id) ? id : undefined
}

/** The records of a subagent's tool calls that were not read before. They are in a file beside the transcript. */
export function subagentRecords(transcript: string, id: string, offsets: SubagentOffsets): Fields[] {
  const path = join(transcript.replace(/\.jsonl$/, ''), 'subagents', `agent-${id}.jsonl`)
  const size = transcript.endsWith('.jsonl') ? statSync(path, { throwIfNoEntry: false })?.size : undefined
  if (!size) return []
  const index = offsets.findIndex((known) => known.id === id)
  const offset = index < 0 ? 0 : (offsets.splice(index, 1)[0]?.offset ?? 0)
  if (offsets.push({ id, offset: size }) > MOST_REMEMBERED) offsets.shift()
  const from = Math.min(size, Math.max(offset, size - LIMITS.transcriptLineBytes))
  return peek(path, size - from, from)
    .split('\n')
    .filter((line) => line.includes('"tool_use'))
    .map(parseJson)
    .filter(isFields)
}
