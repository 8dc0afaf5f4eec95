import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeCode } from '../../src/harness/claude-code/index.ts'
import { transcripts } from '../../src/harness/claude-code/transcripts.ts'
import { sandbox } from '../support/sandbox.ts'
import {
  assistant,
  entriesOf,
  fixture,
  jsonl,
  prompts,
  queue,
  read,
  readPath,
  record,
  reply,
  scratchFile,
  tool,
  user,
} from './claude-records.ts'

test('a real interactive session: answer, plan, rewind, queued prompt and compaction', async () => {
  const conversation = await read(fixture('interactive'))
  expect(conversation).toMatchObject({ title: 'Fix add', cwd: '/home/dev/app', branch: 'main', unreadable: 0 })
  expect(prompts(conversation).join('|')).toBe(
    'Pick a runner|vitest|Plan subtract|Keep vitest.|Wait|Never mind.|Who calls it?|Wait|Also never use lodash.|Thanks, continue.|Back again.',
  )
  expect(entriesOf(conversation, 'prompt')[1]).toMatchObject({ via: 'answer', question: 'Which test runner?' })
  expect(entriesOf(conversation, 'plan')).toEqual([{ kind: 'plan', text: '# Plan\n1. Add subtract()' }])
  expect(entriesOf(conversation, 'edit')).toEqual([])
  expect(entriesOf(conversation, 'compaction').map(({ summary }) => summary.slice(0, 11))).toEqual(['Fixed add()'])
})

test('a real headless session: a failure, edits, a commit and tasks', async () => {
  const conversation = await read(fixture('headless'))
  expect(entriesOf(conversation, 'command').map(({ failed }) => failed)).toEqual([true, false])
  expect(entriesOf(conversation, 'edit').map(({ path }) => path)).toEqual([
    '/home/dev/app/math.js',
    '/home/dev/app/NOTES.md',
  ])
  expect(entriesOf(conversation, 'commit')).toEqual([{ kind: 'commit', sha: 'cfb2e3a', message: 'Fix add()' }])
  expect(entriesOf(conversation, 'todos').at(-1).todos).toEqual([
    { text: 'Fix add()', status: 'done' },
    { text: 'Add subtract()', status: 'pending' },
  ])
})

test('a fork names its origin', async () => {
  expect(await read(fixture('branch'))).toMatchObject({
    id: '7e564eaa-271d-49a7-9607-28ab6eb5b68c',
    forkedFrom: '7b53ee58-66d7-41a1-8230-9ea51648458e',
  })
})

const attached = (prompt) => record('attachment', { attachment: { type: 'queued_command', prompt } })

test.each([
  ['operations alone', () => [queue('enqueue', 'B'), queue('remove')], ['A', 'B']],
  ['an attachment alone', () => [attached('B')], ['A', 'B']],
  ['both', () => [queue('enqueue', 'B'), queue('remove', 'B'), attached('B')], ['A', 'B']],
  ['both, the other way round', () => [queue('enqueue', 'B'), attached('B'), queue('remove')], ['A', 'B']],
  ['sent as the next prompt', () => [queue('enqueue', 'B'), queue('dequeue'), user('B')], ['A', 'B']],
  ['taken back', () => [queue('enqueue', 'B'), queue('popAll', 'B')], ['A']],
  ['never delivered', () => [queue('enqueue', 'B')], ['A', 'B']],
  ['overtaken', () => [queue('enqueue', 'B'), user('C')], ['A', 'B', 'C']],
  ['a notification', () => [queue('enqueue', '<task-notification>x'), queue('remove')], ['A']],
])('a queued prompt counts once: %s', async (_, records, expected) => {
  expect(prompts(await read(jsonl(user('A'), records())))).toEqual(expected)
})

test('keeps what the user said through a rejection or a slash command, and no edit that did not happen', async () => {
  const refusal =
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nUse tabs"
  const conversation = await read(
    jsonl(
      user('<command-name>/model</command-name>\n<command-args>opus</command-args>'),
      user(
        '<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>the login</command-args>',
      ),
      tool('Edit', { file_path: '/app/a.js' }, refusal, { is_error: true }),
      tool('Edit', { file_path: '/app/b.js' }, 'String not found', { is_error: true }),
      tool('Bash', { command: 'rm -r x' }, "The user doesn't want to proceed", { is_error: true }),
    ),
  )
  expect(entriesOf(conversation)).toEqual([
    { kind: 'prompt', via: 'command', text: '/fix the login' },
    { kind: 'prompt', via: 'rejection', text: 'Use tabs' },
  ])
})

test('a handed-off plan is a plan, and TodoWrite a list', async () => {
  const conversation = await read(
    jsonl(
      user(
        'Implement the following plan:\n\n# Plan: Cache\n1. Add it\n\nIf you need specific details from before, read /x',
      ),
      tool('TodoWrite', { todos: [{ content: 'Add it', status: 'in_progress' }] }),
    ),
  )
  expect(entriesOf(conversation)).toEqual([
    { kind: 'prompt', via: 'typed', text: 'Implement the plan: Cache' },
    { kind: 'plan', text: '# Plan: Cache\n1. Add it' },
    { kind: 'todos', todos: [{ text: 'Add it', status: 'active' }] },
  ])
})

test('drops what neither the user nor the model said aloud', async () => {
  const conversation = await read(
    jsonl(
      user('<system-reminder>NOISE</system-reminder>Go<ide_selection>NOISE</ide_selection>'),
      user('<system_instruction>NOISE</system_instruction>\n<system-instruction>NOISE</system-instruction>'),
      { type: 'queue-operation', operation: 'enqueue', content: '{"task_id":"a1","description":"NOISE"}' },
      { type: 'queue-operation', operation: 'remove' },
      user('NOISE', { isMeta: true }),
      user('NOISE', { isSidechain: true }),
      user('<agent-notification>NOISE</agent-notification>'),
      user('<local-command-stdout>NOISE</local-command-stdout>'),
      record('attachment', { attachment: { type: 'hook_additional_context', content: ['NOISE'] } }),
      assistant({ type: 'thinking', thinking: 'NOISE' }),
      tool('mcp__baton__recover_session', {}, [{ type: 'text', text: 'NOISE' }]),
      reply('<thinking>NOISE</thinking>Done'),
    ),
  )
  expect(entriesOf(conversation).map(({ text, command }) => text ?? command)).toEqual(['Go', 'baton recover', 'Done'])
})

test('the name that a fork inherits is no title, and one that the user gave is', async () => {
  const titled = async (customTitle) => (await read(jsonl(user('Go'), { type: 'custom-title', customTitle }))).title
  expect(await titled('What next? (Branch 2)')).toBeUndefined()
  expect(await titled('Branch protection')).toBe('Branch protection')
})

test("a subagent's edits and commits count once, and its words do not", async () => {
  const notified = () => user('<task-notification>\n<task-id>a2</task-id>')
  const path = scratchFile(
    jsonl(
      user('Go'),
      tool('Agent', {}, 'ok', { details: { agentId: 'a1' } }),
      tool('Agent', {}, 'ok', { details: { agentId: 'a2', status: 'async_launched' } }),
      reply('Started'),
      notified(),
      notified(),
    ),
  )
  const folder = path.replace('.jsonl', '/subagents')
  fs.mkdirSync(folder, { recursive: true })
  const looked = [user('Task'), tool('Bash', { command: 'ls' }), reply('Found')]
  fs.writeFileSync(join(folder, 'agent-a1.jsonl'), jsonl(looked, tool('Edit', { file_path: '/app/a.js' })))
  fs.writeFileSync(join(folder, 'agent-a2.jsonl'), jsonl(tool('Bash', { command: 'git commit -qm Fix' })))
  const { conversation } = await readPath(path)
  expect(entriesOf(conversation).map(({ kind }) => kind)).toEqual(['prompt', 'edit', 'reply', 'command', 'commit'])
})

test('counts usage once for a message, at its final value', async () => {
  const block = (id, output_tokens) =>
    assistant(
      { type: 'text', text: 'x' },
      { id, usage: { input_tokens: 10, output_tokens, cache_read_input_tokens: 3 } },
    )
  const { usage } = await read(jsonl(block('a', 1), block('a', 40), block('a', 40), block('b', 2)))
  expect(usage).toEqual({ input: 20, output: 42, cacheRead: 6, cacheWrite: 0 })
})

test('a rewind to the first prompt drops all before it; records with no links drop nothing', async () => {
  const root = (text) => ({ ...user(text), parentUuid: null })
  expect(prompts(await read(jsonl(root('A'), reply('a'), user('B'), root('C'))))).toEqual(['C'])
  expect(prompts(await read(jsonl(root('A'), { ...reply('a'), parentUuid: null }, root('C'))))).toEqual(['A', 'C'])
})

test('finds the sessions of a project and its subfolders, and not those of a neighbour', async () => {
  const place = sandbox().folder('config')
  const long = `/x/app/${'deep/'.repeat(50)}end`
  const started = { root: '/x/app', sub: '/x/app/2', neighbour: '/x/app-2', twin: '/x-app', other: '/x/apple', long }
  for (const [id, cwd] of Object.entries(started)) {
    const name = cwd.replace(/[^a-z0-9]/g, '-').replace(/(?<=^.{200}).+/, '-1a2b3c')
    place.write(`projects/${name}/${id}.jsonl`, jsonl({ ...user('x'.repeat(9000)), cwd }))
  }
  place.write('projects/-x-app/agent-a1.jsonl', jsonl({ ...user('x'), cwd: '/x/app' }))
  const found = async (folder) =>
    (await transcripts.find([folder], { CLAUDE_CONFIG_DIR: place.dir })).map(({ id }) => id)
  expect((await found('/x/app')).sort()).toEqual(['long', 'root', 'sub'])
  expect(await found(long)).toEqual(['long'])
})

test('knows which sessions are open, and which is calling a tool after a clear', () => {
  const place = sandbox().folder('config')
  const env = { CLAUDE_CONFIG_DIR: place.dir, CLAUDE_PROJECT_DIR: '/app', CLAUDE_CODE_SESSION_ID: 'stale' }
  place.write('projects/-app/by-call.jsonl', jsonl(assistant({ type: 'tool_use', id: 'toolu_7' })))
  expect(claudeCode.mcpSession(env, {})).toBeUndefined()
  expect(claudeCode.mcpSession(env, { 'claudecode/toolUseId': 'toolu_7' })).toBe('by-call')

  place.write(`sessions/${process.ppid}.json`, '{"sessionId":"live"}')
  place.write(`sessions/${place.run('true', []).pid}.json`, '{"sessionId":"killed"}')
  fs.mkdirSync(join(place.dir, 'sessions/other'))
  expect(claudeCode.mcpSession(env, {})).toBe('live')
  expect(transcripts.openSessions(env)).toEqual(['live'])
})

test('takes any payload of its own, and none from an agent that borrows its hooks', () => {
  const parse = (payload, env = {}) => claudeCode.parsePayload('session-start', payload, env)
  expect(parse({})).toEqual({})
  expect(parse({ source: 'startup', session_id: 7 })).toEqual({ source: 'startup' })
  expect(parse({ cwd: '/elsewhere' }, { CLAUDE_PROJECT_DIR: '/app' })).toEqual({ cwd: '/app', project: '/app' })
  expect(parse({ session_id: 'a' }, { COPILOT_CLI: '1' })).toBeUndefined()
  expect(parse({ session_id: 'a', transcript_path: '/p/a.jsonl' }, { COPILOT_CLI: '1' })).toBeDefined()
  expect(parse({ cursor_version: '2.1' })).toBeUndefined()
})
