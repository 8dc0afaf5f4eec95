import { expect, test } from 'vitest'
import { connect } from '../../mcp/client.ts'
import { claudeSession } from '../../support/claude-session.ts'
import { MEMORY, sandbox, until } from '../../support/sandbox.ts'
import {
  baton,
  MODEL_DECISION,
  modelDone,
  note,
  notes,
  OFFLINE_DECISION,
  storedSession,
  withApi,
  work,
} from './support.ts'

const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`
const lastTurn = (input) => Number(/^t(\d+)/.exec(input.split('\n').at(-1))[1])
const noteEachTurn = (input) =>
  input.startsWith('1. ')
    ? JSON.stringify({ title: 'Reviewed', obsolete: [] })
    : notes(note(`Model note ${lastTurn(input)}.`, { turn: lastTurn(input) }))

test('the worker commits the offline summary, then the checked one of the model, and holds up no other job', async () => {
  const repo = sandbox().repo()
  let release = (_?) => {}
  const held = new Promise((resolve) => (release = resolve))
  const items = [
    note(MODEL_DECISION),
    note(`The token is ${TOKEN} now.`),
    note('Invented: src/billing.ts holds it.'),
    note('Invented: call `dropTables()`.'),
    note('Invented: cited turn.', { turn: 9 }),
    note('Invented: a rule of the agent.', { section: 'Instructions' }),
  ]
  const { place, requests, inputs } = await withApi(repo, () => held.then(() => notes(...items)))
  const session = work(place)
    .reply(`See @${repo.path('notes.md')} with ${TOKEN}`)
    .bash('ls', 'TOOL-OUTPUT')
  await session.end()
  await until(() => requests.length === 1)
  expect(storedSession(repo)).toContain(OFFLINE_DECISION)

  await claudeSession(repo).prompt('Rename the billing module.').edit('b.ts').reply('Renamed.').end()
  expect(repo.stored('sessions')).toHaveLength(2)
  release()
  await modelDone(repo)

  expect(requests).toMatchObject([{ model: 'claude-haiku-5-5', output_config: { format: { type: 'json_schema' } } }])
  for (const unsent of [TOKEN, repo.dir, '@', 'TOOL-OUTPUT']) expect(inputs()[0]).not.toContain(unsent)
  const shown = repo.json('show', session.id)
  expect(shown).toMatchObject({ distiller: 'anthropic/haiku', title: 'Price cache', revision: 2 })
  expect(shown.items).toContainEqual(expect.objectContaining({ text: MODEL_DECISION, turn: 1, speaker: 'agent' }))
  expect(repo.git('log', '-p', MEMORY)).not.toMatch(new RegExp(`Invented|${TOKEN}`))
})

test.each([
  ['a 429', { status: 429 }, '429', 3],
  ['a 529', { status: 529 }, '529', 3],
  ['a 429 that asks for a long wait', { status: 429, retryAfter: '600' }, 'asked for a wait of 600 s: 429', 1],
  ['a 529 that names a late date', { status: 529, retryAfter: 'Fri, 01 Jan 2100 00:00:00 GMT' }, ' s: 529', 1],
  ['a failed schema', { text: notes(note(MODEL_DECISION)), stop: 'schema_enforcement_failed' }, 'to the schema', 1],
  ['a full context', { text: '{"title', stop: 'model_context_window_exceeded' }, 'context window', 1],
  ['an unknown stop', { text: notes(note(MODEL_DECISION)), stop: 'out_of_budget' }, 'early (out_of_budget)', 1],
  ['a hang', undefined, 'no answer in 4 s', 1],
  ['bad JSON', '{"title": "x", "items": [}', 'not JSON', 1],
  ['the wrong shape', '{"title": "x", "items": [{"text": 1}]}', 'no valid items.0', 1],
  ['a cut-off reply', { text: notes(note(MODEL_DECISION)), stop: 'max_tokens' }, 'cut off', 1],
  ['a refusal', { text: '', stop: 'refusal' }, 'refused', 1],
  ['only an invented path', notes(note('Use src/billing.ts.')), 'bears out none', 1],
])('after %s the offline summary stays, and the problem is logged', async (_, answer, cause, calls) => {
  const repo = sandbox().repo()
  const env = cause.startsWith('no answer') ? { BATON_LLM_COMPACTION_TIMEOUT: '4' } : {}
  const { place, requests } = await withApi(repo, () => answer, env)
  const { status, stderr } = await baton(place, 'capture', work(place).path)
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining(cause) })
  expect(requests).toHaveLength(calls)
  expect(storedSession(repo)).toContain('distiller: "offline"')
  expect(storedSession(repo)).toContain(OFFLINE_DECISION)
  expect(repo.read(repo.state('problems.jsonl'))).toContain(cause)
})

test('only new turns are sent, an offline capture keeps the notes, and a rewind drops its own', async () => {
  const repo = sandbox().repo()
  const { place, inputs } = await withApi(repo, noteEachTurn)
  const session = work(place)
  const capture = (from) => baton(from, 'capture', session.path)
  await capture(place)
  const tip = repo.tip()
  await capture(place)
  expect([repo.tip(), inputs().length]).toEqual([tip, 1])

  const fork = JSON.parse(repo.read(session.path).trim().split('\n').at(-1)).uuid
  session.prompt('Now log the misses.').reply('We will use stderr instead of a file because it is simpler.')
  await capture(repo)
  expect(storedSession(repo)).toMatch(/Model note 1.*stderr/s)
  await capture(place)
  expect(inputs()[1]).toMatch(/^t2 user: Now log the misses\.\nt2 agent: [^\n]+$/)
  expect(storedSession(repo)).toMatch(/Reviewed.*Model note 1.*Model note 2/s)

  const rewound = { type: 'user', parentUuid: fork, message: { role: 'user', content: 'Add an expiry instead.' } }
  session.append(rewound).reply('It expires hourly.')
  await capture(place)
  expect(inputs()[3]).toMatch(/^t3 user/)
  expect(storedSession(repo).match(/Model note \d/g)).toEqual(['Model note 1', 'Model note 3'])
})

test('a long session goes in chunks, three at a time, and the review strikes out what was overturned', async () => {
  const repo = sandbox().repo()
  let [open, most] = [0, 0]
  const answer = async (input) => {
    if (input.startsWith('1. ')) return JSON.stringify({ title: 'Reviewed', obsolete: [1, 99] })
    most = Math.max(most, ++open)
    await until(() => most >= 3)
    open--
    return noteEachTurn(input)
  }
  const { place, inputs } = await withApi(repo, answer, {
    BATON_LLM_COMPACTION_LLM: 'none',
    BATON_LLM_COMPACTION_CHUNKS: '100',
  })
  const session = claudeSession(place)
  for (let turn = 1; turn <= 6; turn++)
    session
      .prompt(`Step ${turn}. ${'Go on. '.repeat(9)}`)
      .reply('Very good. '.repeat(7))
      .reply('All done. '.repeat(7))
  const { stdout, stderr } = await baton(place, 'distill', session.path, '--llm', 'anthropic', '--json')

  expect(most).toBe(3)
  expect(inputs().filter((input) => input.length > 300)).toEqual([])
  expect(JSON.parse(stdout)).toMatchObject({
    title: 'Reviewed',
    distiller: 'anthropic/haiku',
    modelUsage: { calls: 7 },
  })
  expect(stdout.match(/(?<=Model note )\d/g)).toEqual(['2', '3', '4', '5', '6'])
  expect(stderr).toContain('7 calls, 4900 tokens in and 350 out')
  expect(repo.exists(repo.state())).toBe(false)
})

test('nothing is sent of a private session, or of one from which an item was forgotten', async () => {
  const repo = sandbox().repo()
  const { place, requests } = await withApi(repo, noteEachTurn)
  const [kept, edited] = [work(repo), work(repo)]
  kept.shell.baton('private')
  edited.shell.baton('capture')
  repo.baton('forget', 'use SQLite instead', '--yes')
  edited.prompt('Now log the misses.').reply('Logged.')
  expect(await baton(place, 'capture', kept.path, edited.path)).toMatchObject({ status: 0 })
  expect(requests).toEqual([])
})

test("a session stored over MCP reaches the model with no hook, without Baton's own output retold", async () => {
  const repo = sandbox().repo()
  const { place, inputs } = await withApi(repo, noteEachTurn)
  const session = work(repo).prompt('/recover').reply('Earlier we renamed the billing module.')
  await (await connect(place)).call('compact_session', { session_id: session.id })
  await modelDone(repo)
  expect(storedSession(repo)).toContain('Model note 1')
  expect(inputs()).toEqual([expect.not.stringContaining('billing')])
})

test.each([
  ['anthropic', 'ANTHROPIC_API_KEY is not set'],
  ['gemini-cli', 'gemini is not on the PATH'],
])('init, doctor and capture say why %s cannot be called, and no call is counted', (llm, cause) => {
  const box = sandbox()
  const repo = box.repo().with({ PATH: box.bin })
  expect(repo.baton('init', '--llm', llm)).toContain(cause)
  expect(repo.tryBaton('doctor').stdout).toContain(cause)
  expect(repo.tryBaton('capture', work(repo).path)).toMatchObject({ status: 0, stderr: expect.stringContaining(cause) })
  expect(repo.json('status').model.today.calls).toBe(0)
})
