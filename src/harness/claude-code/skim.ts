import { parseJson } from '../../util/text.ts'
import { fieldsOf } from '../shared/fields.ts'

/**
 * Four fifths of a transcript's bytes are progress, copies of requests and tool output. These patterns know such
 * lines by how the program begins them. A line that is laid out in any other way matches none, and is parsed.
 */

const HEAD_BYTES = 700
/** Keys with plain values, which keeps what follows at the record's top level. */
const PLAIN_KEYS = String.raw`(?:"\w+":(?:"[^"\\]*(?:\\.[^"\\]*)*"|\w+),)*?`
const IGNORED = String.raw`"type":"(?:progress|api-request[\w-]*|file-history-[\w-]+|system","subtype":"(?:stop_hook_summary|turn_duration))"`
const ATTACHMENT = String.raw`"attachment":\{"type":"(?!queued_command)\w+"`
const RESULT = String.raw`"type":"user","message":\{"role":"user","content":\[\{(?:"type":"tool_result",)?"tool_use_id":"([\w-]+)"`
const START = new RegExp(String.raw`^\{${PLAIN_KEYS}(?:${IGNORED}|${ATTACHMENT}|${RESULT})`)
/** Some versions copy each of a subagent's messages into a progress record. */
const SUBAGENT_MESSAGE = /^,"data":\{(?:"type":"agent_progress"|"message":\{"type":"(?:assistant|user)")/
const SUBAGENT_WORK = /"name":"(?:Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell)"|"tool_use_id":"([\w-]+)"/
const SUBAGENT_HEAD_BYTES = 2000

// Each starts with a rare byte, which makes it quick to search for. Inside a JSON string the quote would be escaped.
const PARENT_KEY = Buffer.from('Uuid"')
const QUEUE_TYPE = Buffer.from('queue-operation"')
const DETAILS_KEY = Buffer.from('UseResult":')
const ERROR_KEY = Buffer.from('_error":t')
const NEXT_BLOCK = Buffer.from('},{"')
const PATCH_KEY = Buffer.from('Patch":[')
const PATCH_END = Buffer.from('"]}]')
const CLOSE = '}'.charCodeAt(0)
const CARRIAGE_RETURN = 13

export type Skimmed = { kind: 'ignored' } | { kind: 'success' | 'subagent-result'; callId: string }

function skimSubagentMessage(line: Buffer): Skimmed | undefined {
  const [work, callId] = SUBAGENT_WORK.exec(line.toString('latin1', 0, SUBAGENT_HEAD_BYTES)) ?? []
  if (callId) return { kind: 'subagent-result', callId }
  return work ? undefined : { kind: 'ignored' }
}

/** An edit's `structuredPatch`, without parsing the copies of the whole file that lie around it. */
export function skimPatch(line: Buffer): unknown {
  const key = line.indexOf(PATCH_KEY)
  const start = key + PATCH_KEY.length - 1
  const end = key < 0 ? -1 : line.indexOf(PATCH_END, start)
  if (end < 0) return undefined
  const patch = parseJson(line.toString('utf8', start, end + PATCH_END.length))
  // The code in the patch may hold the same bytes as its end.
  return patch ?? fieldsOf(fieldsOf(parseJson(line.toString())).toolUseResult).structuredPatch
}

/** The kind of a line, if its bytes show that it is a single record that need not be parsed. Otherwise undefined. */
export function skimLine(line: Buffer): Skimmed | undefined {
  const head = line.toString('latin1', 0, HEAD_BYTES)
  const start = START.exec(head)
  if (!start || line.at(line.at(-1) === CARRIAGE_RETURN ? -2 : -1) !== CLOSE) return undefined
  const [{ length: from }, callId] = start
  const hidesAnother = line.includes(PARENT_KEY, from) || line.includes(QUEUE_TYPE, from)
  if (hidesAnother) return undefined
  if (!callId) return SUBAGENT_MESSAGE.test(head.slice(from)) ? skimSubagentMessage(line) : { kind: 'ignored' }

  const details = line.indexOf(DETAILS_KEY, from)
  const message = details < 0 ? line : line.subarray(0, details)
  if (message.includes(ERROR_KEY, from) || message.includes(NEXT_BLOCK, from)) return undefined
  return { kind: 'success', callId }
}
