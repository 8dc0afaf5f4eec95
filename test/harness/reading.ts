import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { harnessOfTranscript } from '../../src/harness/detect.ts'
import { scratchFile } from './claude-records.ts'

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('')

/** Any agent's transcript, with its entries in one list, and `lines` that name each entry in a few words. */
export async function readFile(path) {
  const transcripts = await (await harnessOfTranscript(path)).transcripts()
  const { conversation } = await transcripts.read(path, { redact: (text) => text })
  const entries = conversation.turns.flatMap((turn) => turn.entries)
  const all = (kind) => entries.filter((entry) => entry.kind === kind)
  return { ...conversation, entries, all, prompts: all('prompt').map(({ text }) => text), lines: entries.map(lineOf) }
}

export const readRecords = (...records) => readFile(scratchFile(jsonl(records.flat())))

/** Reads the first of these files, which are given as records by path. */
export function readFiles(files) {
  const folder = dirname(scratchFile())
  for (const [path, records] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true })
    fs.writeFileSync(join(folder, path), jsonl(records.flat()))
  }
  return readFile(join(folder, Object.keys(files)[0]))
}

function lineOf({ kind, text, path, command, failed, sha }) {
  if (kind === 'command') return `${{ true: 'failed', false: 'passed', undefined: 'started' }[failed]}: ${command}`
  return `${kind}: ${text ?? path ?? sha ?? ''}`
}

const timestamp = '2026-03-01T10:00:00.000Z'

export const step = (type, content, more = {}) => ({
  step_index: 0,
  source: 'MODEL',
  type,
  status: 'DONE',
  content,
  ...more,
})
export const request = (text) =>
  step('USER_INPUT', `<USER_REQUEST>\n${text}\n</USER_REQUEST>`, { source: 'USER_EXPLICIT' })
export const planned = (...calls) =>
  step('PLANNER_RESPONSE', '', { tool_calls: calls.map(([name, args]) => ({ name, args })) })

export const kiro = (type, more = {}, id = 'row') => ({ id, timestamp, payload: { type, ...more } })

export const copilot = (type, data, more = {}) => ({ type, data, id: 'event', timestamp, ...more })
export const copilotTool = (toolName, args, result = {}) => [
  copilot('tool.execution_start', { toolCallId: 'a', toolName, arguments: args }),
  copilot('tool.execution_complete', { toolCallId: 'a', success: true, ...result }),
]

export const codex = (type, payload) => ({ timestamp, type, payload })
export const codexHeader = (more = {}) => codex('session_meta', { id: 'c1', cwd: '/app', ...more })
export const codexSaid = (role, ...texts) =>
  codex('response_item', { type: 'message', role, content: texts.map((text) => ({ text })) })
export const codexTool = (name, input, output) => [
  codex('response_item', { name, call_id: name, arguments: typeof input === 'string' ? input : JSON.stringify(input) }),
  codex('response_item', { call_id: name, output }),
]

export const gemini = (type, content, more = {}) => ({ id: randomUUID(), timestamp, type, content, ...more })
export const geminiHeader = (more = {}) => ({ sessionId: 'g1', projectHash: 'abc', ...more })
export const geminiTool = (name, args, output = '', more = {}) =>
  gemini('gemini', '', {
    toolCalls: [{ name, args, status: 'success', result: [{ functionResponse: { response: { output } } }], ...more }],
  })

export const opencode = (messages, info = {}, more = {}) => ({
  info: { id: 'ses_1', directory: '/app', ...info },
  messages,
  ...more,
})
export const opencodeTool = (tool, state) => ({
  info: { role: 'assistant' },
  parts: [{ type: 'tool', tool, state: { status: 'completed', ...state } }],
})

export const cursor = (role, ...content) => ({
  role,
  message: {
    content: content.map((block) =>
      typeof block === 'string' ? { type: 'text', text: block } : { type: 'tool_use', ...block },
    ),
  },
})
