import fs from 'node:fs'
import { resolve } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fingerprintOf } from '../../src/conversation/fingerprint.ts'
import { todosAfter } from '../../src/harness/copilot-cli/todo-table.ts'
import { harnessOfTranscript } from '../../src/harness/detect.ts'
import { HARNESSES } from '../../src/harness/registry.ts'
import { sandbox } from '../support/sandbox.ts'
import { DIALECTS } from './dialects.ts'
import { jsonl, readFile as read } from './reading.ts'

const SEEDED = { seed: 5, numRuns: 40 }
const fixture = (name) => resolve(import.meta.dirname, '../fixtures', name)
const options = { redact: (text) => text }

const readText = (text, name = 'transcript.jsonl') => read(sandbox().folder('work').write(name, text))

describe('real transcripts', () => {
  test.each([
    ['codex/direct-tools.jsonl', '24c6bbc', { input: 271_800, output: 400, cacheRead: 1600 }, 1],
    ['codex/code-mode.jsonl', '42c0968', { input: 5000, output: 250, cacheRead: 1000 }, 0],
    ['copilot-cli/events.jsonl', '735c5e2', { input: 10_800, output: 450 }, 1],
    ['opencode/export.json', '727c753', { input: 211_000, output: 550 }, 1],
  ])('%s gives the work that was done', async (name, sha, usage, compactions) => {
    const session = await read(fixture(name))
    expect(session).toMatchObject({ cwd: '/home/dev/app', unreadable: 0, usage })
    expect(session.prompts[0]).toMatch(/^Fix the failing test/)
    expect(session.all('todos')[0].todos.slice(0, 2)).toEqual([
      { text: 'Reproduce the failure', status: 'active' },
      { text: 'Fix cart.js', status: 'pending' },
    ])
    expect(session.all('command').slice(0, 2)).toMatchObject([
      { command: 'node test.js', failed: true },
      { failed: false },
    ])
    expect(new Set(session.all('edit').map(({ path }) => path))).toEqual(
      new Set(['/home/dev/app/NOTES.md', '/home/dev/app/cart.js']),
    )
    expect(session.all('edit').find(({ path }) => path.endsWith('NOTES.md')).added).toEqual([
      fingerprintOf('Empty carts total 0.'),
    ])
    expect(session.all('commit')).toEqual([{ kind: 'commit', sha, message: 'Fix total for empty cart' }])
    expect(session.all('compaction')).toHaveLength(compactions)
    expect(JSON.stringify(session.entries)).not.toMatch(/MEMORY-|AGENTS\.md|TypeError|Run the test first/)
  })

  test("Gemini CLI's log keeps what a compression removes, once, and drops what was rewound", async () => {
    const session = await read(fixture('gemini-cli/ask-rewind-compress.jsonl'))
    expect(session.prompts.slice(1)).toEqual([
      'Pick a runner',
      'vitest',
      'Keep vitest.',
      'Thanks, continue.',
      'Back again.',
    ])
    expect(session.all('command').map(({ failed }) => failed)).toEqual([true, false])
    expect(session.all('commit')).toMatchObject([{ sha: '8eb98b4', message: 'Fix add()' }])
    expect(session.all('compaction')).toMatchObject([{ summary: expect.stringMatching(/^Fixed add/) }])
    expect(session).toMatchObject({ unreadable: 0, usage: { input: 13 * 800, output: 13 * 62, cacheRead: 13 * 400 } })
    expect(JSON.stringify(session.entries)).not.toMatch(/Earlier session|probably wrong|Got it/)
  })

  test("Gemini CLI's plan file is a plan and no edit", async () => {
    const session = await read(fixture('gemini-cli/plan.jsonl'))
    expect(session.all('plan')).toMatchObject([{ text: expect.stringContaining('Add subtract()') }])
    expect(session.all('edit')).toEqual([])
  })

  test.each(['codex/direct-tools.jsonl', 'copilot-cli/events.jsonl', 'gemini-cli/ask-rewind-compress.jsonl'])(
    '%s reads the same in two parts, cut anywhere',
    async (name) => {
      const bytes = fs.readFileSync(fixture(name))
      const format = await (await harnessOfTranscript(fixture(name))).transcripts()
      const { conversation } = await format.read(fixture(name), options)
      const place = sandbox().folder('work')
      const cutAnywhere = fc.asyncProperty(fc.nat(bytes.length), async (cut) => {
        const previous = await format.read(place.write('t.jsonl', bytes.subarray(0, cut)), options)
        const rest = { ...options, previous: JSON.parse(JSON.stringify(previous)) }
        expect((await format.read(place.write('t.jsonl', bytes), rest)).conversation).toEqual(conversation)
      })
      await fc.assert(cutAnywhere, SEEDED)
    },
  )
})

describe('older formats', () => {
  const shell = (command, output) => ({
    name: 'run_shell_command',
    args: { command },
    status: 'success',
    result: [{ functionResponse: { response: { output: `Output: ${output}\nSignal: 0\nProcess Group PGID: 7` } } }],
  })
  const document = {
    sessionId: 'old',
    projectHash: 'abc',
    messages: [
      { id: '1', type: 'user', content: 'Fix the cart' },
      {
        ...{ id: '2', type: 'gemini', content: 'Fixed.' },
        toolCalls: [
          shell('npm test', 'x\nExit Code: 1'),
          shell('cat log', 'Exit Code: 1\nError: (none)\nExit Code: 0'),
        ],
      },
      { id: '3', type: 'user', content: 'System: Please continue.' },
    ],
  }

  test.each([undefined, 2])('a Gemini CLI document, indented by %s, also when cut short', async (indent) => {
    const text = JSON.stringify(document, undefined, indent)
    const session = await readText(text)
    expect(session).toMatchObject({ id: 'old', prompts: ['Fix the cart'], unreadable: 0 })
    expect(session.all('command').map(({ failed }) => failed)).toEqual([true, false])
    const cut = await readText(text.slice(0, text.indexOf('npm test')))
    expect(cut.prompts).toEqual(['Fix the cart'])
    expect(cut.unreadable).toBeGreaterThan(0)
  })

  test('a Codex rollout without items, with a turn that was rolled back', async () => {
    const event = (payload) => ({ type: 'event_msg', payload })
    const item = (payload) => ({ type: 'response_item', payload })
    const tokens = { total_token_usage: { total_tokens: 12 }, last_token_usage: { input_tokens: 10, output_tokens: 2 } }
    const session = await readText(
      jsonl([
        { type: 'session_meta', payload: { id: 'old', cwd: '/app' } },
        event({ type: 'user_message', message: 'Fix the cart' }),
        item({ name: 'shell', call_id: 'a', arguments: '{"command":["bash","-lc","npm test"]}' }),
        item({ call_id: 'a', output: '{"output":"no","metadata":{"exit_code":1}}' }),
        item({ name: 'apply_patch', call_id: 'b', input: '*** Begin Patch\n*** Update File: cart.js\n' }),
        item({ call_id: 'b', output: 'Exit code: 0\n' }),
        ...[1, 2].map(() => event({ type: 'token_count', info: tokens })),
        event({ type: 'user_message', message: 'Never mind' }),
        event({ type: 'thread_rolled_back', num_turns: 1 }),
      ]),
    )
    expect(session.entries).toEqual([
      { kind: 'prompt', via: 'typed', text: 'Fix the cart' },
      { kind: 'command', command: 'npm test', failed: true },
      { kind: 'edit', path: '/app/cart.js' },
    ])
    expect(session.usage).toMatchObject({ input: 10, output: 2 })
  })

  test('a log of Kiro CLI 2', async () => {
    const record = (kind, content, meta) => ({ version: 'v1', kind, data: { content, meta } })
    const session = await readText(
      jsonl([
        record('Prompt', [{ kind: 'text', data: 'Fix the cart' }], { timestamp: 1_781_220_419 }),
        record('AssistantMessage', [
          { kind: 'toolUse', data: { toolUseId: 'a', name: 'shell', input: { command: 'make' } } },
        ]),
        record('ToolResults', [{ kind: 'toolResult', data: { toolUseId: 'a', status: 'error' } }]),
      ]),
      'abc.jsonl',
    )
    expect(session).toMatchObject({ id: 'abc', startedAt: '2026-06-11T23:26:59.000Z', prompts: ['Fix the cart'] })
    expect(session.all('command')).toMatchObject([{ command: 'make', failed: true }])
  })
})

test("Cursor's time of a prompt is read in its zone", async () => {
  const text = '<timestamp>Tuesday, Aug 4, 2026, 3:14 PM (UTC+2)</timestamp>\n<user_query>\nFix it\n</user_query>'
  const session = await readText(jsonl([{ role: 'user', message: { content: [{ type: 'text', text }] } }]))
  expect(session).toMatchObject({ startedAt: '2026-08-04T13:14:00.000Z', prompts: ['Fix it'] })
})

describe("Copilot CLI's todo table", () => {
  const tableAfter = (...queries) => queries.reduce((rows, query) => todosAfter(rows, query, String), [])
  const INSERT = `INSERT INTO todos (id, title, description) VALUES ('a', 'Fix it; (soon)', lower('X')), ('b', 'Ship', '')`

  test('follows inserts, updates and deletes', () => {
    expect(tableAfter(`${INSERT}; UPDATE todos SET status = 'done' WHERE id IN ('a')`)).toEqual([
      { id: 'a', text: 'Fix it; (soon)', status: 'done' },
      { id: 'b', text: 'Ship', status: 'pending' },
    ])
    expect(tableAfter(INSERT, "DELETE FROM todos WHERE id != 'b'", 'SELECT * FROM todos')).toMatchObject([{ id: 'b' }])
  })

  test('keeps any title', () => {
    const keeps = fc.property(fc.string({ minLength: 1 }), (title) => {
      const query = `insert into todos (id, title) values ('a', '${title.replaceAll("'", "''")}')`
      expect(tableAfter(query)).toEqual([{ id: 'a', text: title, status: 'pending' }])
    })
    fc.assert(keeps, SEEDED)
  })
})

test.each(HARNESSES)('$name reads on past a record with any value in any field', async (harness) => {
  const dialect = DIALECTS[harness.name]
  const format = await harness.transcripts()
  const place = sandbox().folder('work')
  const facts = { id: 'ses_1', dir: '/app' }
  const turn = (prompt) =>
    dialect.turn(facts, { prompt, file: '/app/a', command: 'git commit -m x', output: '', reply: 'Ok' })

  const readsOn = fc.asyncProperty(fc.nat(60), fc.jsonValue({ maxDepth: 2 }), async (position, value) => {
    let seen = 0
    const damaged = JSON.parse(JSON.stringify(turn('First')), (key, own) => (key && seen++ === position ? value : own))
    const records = [...(dialect.header?.(facts) ?? []), ...damaged, ...turn('Second')]
    const path = place.write('t.jsonl', jsonl(dialect.document ? [dialect.document(facts, records)] : records))
    const { conversation } = await format.read(path, options)
    expect(conversation.turns.at(-1).entries[0]).toMatchObject({ kind: 'prompt', text: 'Second' })
  })
  await fc.assert(readsOn, { ...SEEDED, numRuns: 100 })
})
