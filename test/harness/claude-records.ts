import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { transcripts } from '../../src/harness/claude-code/transcripts.ts'

let count = 0

export const record = (type, rest) => ({
  parentUuid: `u${count}`,
  isSidechain: false,
  type,
  ...rest,
  uuid: `u${++count}`,
  timestamp: new Date(1.8e12 + count * 1000).toISOString(),
  cwd: '/app',
  sessionId: 's1',
})
export const user = (content, rest = {}) => record('user', { message: { role: 'user', content }, ...rest })
export const assistant = (block, message = {}) =>
  record('assistant', { message: { id: `m${count}`, role: 'assistant', content: [block], ...message } })
export const reply = (text) => assistant({ type: 'text', text })
export const queue = (operation, content) => ({ type: 'queue-operation', operation, content })

export function tool(name, input, content = 'ok', { is_error = false, details = {} } = {}) {
  const id = `t${count}`
  const result = { tool_use_id: id, type: 'tool_result', content, is_error }
  return [assistant({ type: 'tool_use', id, name, input }), user([result], { toolUseResult: details })]
}

export const jsonl = (...records) =>
  records
    .flat(2)
    .map((one) => `${JSON.stringify(one)}\n`)
    .join('')

export const fixture = (name) => fs.readFileSync(join(import.meta.dirname, `../fixtures/claude-code/${name}.jsonl`))

export function scratchFile(content = '') {
  const folder = fs.mkdtempSync(join(tmpdir(), 'baton-test-'))
  onTestFinished(() => fs.rmSync(folder, { recursive: true }))
  fs.writeFileSync(join(folder, 'session.jsonl'), content)
  return join(folder, 'session.jsonl')
}

/** The reading passes through JSON, as a saved one does. */
export const readPath = async (path, options = {}) =>
  JSON.parse(JSON.stringify(await transcripts.read(path, { redact: (text) => text, ...options })))

export const read = async (content, options = {}) => (await readPath(scratchFile(content), options)).conversation

export const entriesOf = (conversation, kind) =>
  conversation.turns.flatMap((turn) => turn.entries).filter((entry) => !kind || entry.kind === kind)

export const prompts = (conversation) => entriesOf(conversation, 'prompt').map(({ text }) => text)
