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

// Each starts with a rare byte, which makes it quick to search for. Inside a JSON string the quote would be escaped.
const PARENT_KEY = Buffer.from('Uuid"')
const QUEUE_TYPE = Buffer.from('queue-operation"')
const DETAILS_KEY = Buffer.from('UseResult":')
const ERROR_KEY = Buffer.from('_error":t')
const NEXT_BLOCK = Buffer.from('},{"')
const CLOSE = '}'.charCodeAt(0)
const CARRIAGE_RETURN = 13

export type Skimmed = { kind: 'ignored' } | { kind: 'success'; callId: string }

/** What a line is, where its bytes show that it is one record with nothing more to tell. */
export function skimLine(line: Buffer): Skimmed | undefined {
  const start = START.exec(line.toString('latin1', 0, HEAD_BYTES))
  if (!start || line.at(line.at(-1) === CARRIAGE_RETURN ? -2 : -1) !== CLOSE) return undefined
  const [{ length: from }, callId] = start
  const hidesAnother = line.includes(PARENT_KEY, from) || line.includes(QUEUE_TYPE, from)
  if (hidesAnother) return undefined
  if (!callId) return { kind: 'ignored' }

  const details = line.indexOf(DETAILS_KEY, from)
  const message = details < 0 ? line : line.subarray(0, details)
  if (message.includes(ERROR_KEY, from) || message.includes(NEXT_BLOCK, from)) return undefined
  return { kind: 'success', callId }
}
