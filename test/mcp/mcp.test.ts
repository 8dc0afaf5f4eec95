import { expect, test } from 'vitest'
import { handoverRefs } from '../handover/work.ts'
import { claudeSession } from '../support/claude-session.ts'
import { CLI, sandbox } from '../support/sandbox.ts'
import { alicesTeam } from '../support/team.ts'
import { connect } from './client.ts'

test('the official client calls every tool and reads the resource', async () => {
  const { origin, alice } = alicesTeam()
  const older = claudeSession(alice).prompt('Store the cache in SQLite').edit('cache.ts')
  const commit = older.commit('Add the cache')
  claudeSession(alice).prompt('Rename the billing module').reply('It is renamed.')
  const { client, called, call } = await connect(alice)

  expect(await call('list_sessions')).toMatch(/> - .*billing module\n> - .*SQLite/)
  expect(await call('list_sessions', { agent: 'codex' })).toBe('No sessions found.')
  expect((await client.readResource({ uri: 'baton://sessions/recent' })).contents[0].text).toContain(older.id)
  expect(await call('compact_session', { session_id: older.id })).toMatch(/^Captured.*> .*SQLite/s)
  expect(await call('load_session', { session_id: older.id })).toBe(alice.baton('show', older.id).trimEnd())
  expect(await call('recover_session')).toContain('billing')
  expect(await call('get_previous_session')).toContain('SQLite')
  await call('remember', { text: 'Staging is reset on Mondays' })
  expect(alice.storedText('MEMORY.md')).toContain('Staging is reset')
  await call('decide', { text: 'Use WAL mode', why: 'readers never block' })
  expect(await call('record_dead_end', { text: 'A lock file', why: 'it goes stale' })).toContain(
    'Dead end: A lock file',
  )
  await call('record_correction', { text: 'Ask before pushing' })
  expect(alice.events().at(-1)).toMatchObject({ type: 'rule.proposed', data: { text: 'Ask before pushing' } })
  await call('settle_rules', { verdicts: [{ action: 'accept', text: 'Sign releases' }] })
  expect(await call('list_rules')).toMatch(/^> .*Sign releases/m)
  expect(await call('search', { query: 'readers' })).toMatch(/^> .*Use WAL mode/m)
  expect(await call('list_decisions')).toMatch(/^> .*Use WAL mode/m)
  expect(await call('recall', { text: 'Turn off WAL?', explain: true })).toMatch(/Use WAL mode.*\n> +Score .*WAL/)
  expect(await call('recall', { text: 'French footer' })).toMatch(/^Nothing is recorded/)
  const id = alice.json('log', '--grep', 'WAL')[0].id
  await call('correct_item', { id, text: 'Use WAL mode for reads' })
  await call('retire_item', { id })
  await call('confirm_item', { id })
  expect(await call('show_item', { id })).toBe(alice.baton('show', id).trimEnd())
  expect(await call('why', { target: 'cache.ts:1' })).toContain(`> ${commit.slice(0, 7)}`)
  expect(await call('blame', { path: 'cache.ts' })).toContain(alice.json('show', older.id).name)
  expect(await call('review', { range: `${commit}~..${commit}` })).toMatch(/^> Asked\n> - Store the cache in SQLite/m)
  await call('flow', { action: 'start', text: 'Export invoices', scope: 'feature' })
  expect(await call('flow_status')).toContain('Export invoices')

  alice.write('a.txt', 'half done\n')
  expect(await call('handover', { confirm: true })).toMatch(/Nothing was sent.*M a\.txt/s)
  alice.write('b.txt', 'not previewed\n')
  expect(await call('handover', { confirm: true })).toMatch(/Nothing was sent.*M b\.txt/s)
  expect(handoverRefs(origin)).toBe('')
  expect(await call('handover', { confirm: true })).toContain('Handed over')
  expect(await call('open_work')).toMatch(/^> +Handover: alice-\w+ from Alice$/m)
  expect(await call('open_work', { branch: 'main' })).toContain('baton pickup alice-')
  alice.git('reset', '-q', '--hard')
  await call('pickup')
  expect(alice.read('a.txt')).toBe('half done\n')

  const { tools } = await client.listTools()
  expect(tools.map(({ name }) => name).sort()).toEqual([...called].sort())
  for (const { name, annotations, inputSchema } of tools) {
    expect(client.getInstructions()).toContain(name)
    expect(annotations).toMatchObject({ destructiveHint: false, openWorldHint: false })
    if (name === 'load_session') expect(inputSchema.properties.session_id.description).toContain('name or id')
  }
})

test('the calling session is right after a clear, with another terminal open', async () => {
  const repo = sandbox().repo()
  const first = claudeSession(repo)
  first.start()
  const { call } = await connect(repo.with({ CLAUDE_CODE_SESSION_ID: first.id }))
  first.prompt('Store the cache in SQLite').reply('Stored.')
  await first.end('clear')
  const second = claudeSession(repo)
  second.start('clear')
  second.prompt('What were we working on before the clear?')
  const other = claudeSession(repo, { terminal: '77' })
  other.start()
  other.prompt('Rename the billing module').reply('Renamed.')

  expect(await call('recover_session')).toContain('SQLite')
  expect(await call('list_sessions')).toMatch(new RegExp(`${second.id}.*this session`))
  await call('decide', { text: 'Use WAL mode', why: 'readers never block' }, { threadId: 'a-codex-thread' })
  expect(repo.events().find(({ type }) => type === 'decision.recorded').agent).toBe('codex')
  await repo.settle()
})

test('an agent cannot approve its own work, even one that is not recognised', async () => {
  const repo = sandbox().repo()
  const { call, failure } = await connect(repo)
  expect(await call('flow', { action: 'start', text: 'Export invoices' })).toContain('confirm: true')
  expect(repo.tip()).toBeUndefined()
  await call('flow', { action: 'start', text: 'Export invoices', confirm: true })
  expect(await call('flow', { action: 'done' })).toContain('awaiting approval')
  expect(await failure('flow', { action: 'approve' })).toContain('cannot approve its own work')

  const session = claudeSession(repo).prompt('Approved')
  session.hook('prompt')
  expect(await call('flow', { action: 'approve', intent: repo.json('flow', 'list')[0].intent })).toContain('approved')
})

test('bad arguments are tool errors, and calls at once all land, each with its own warnings', async () => {
  const repo = sandbox().repo()
  const { call, failure } = await connect(repo)
  expect(await failure('load_session', { session_id: 7 })).toMatch(/expected string.*session_id/s)
  expect(await failure('decide', { text: 'x', reason: 'y' })).toContain('reason')
  expect(await failure('flow', { action: 'check' })).toContain('action')
  expect(await failure('compact_session', { session_id: 'README.md' })).toContain('no session')
  expect(await failure('list_sessions', { since: 'soon' })).toContain('soon')

  await Promise.all([1, 2, 3, 4].map((number) => call('remember', { text: `Fact ${number}` })))
  expect(repo.events()).toHaveLength(4)
  repo.git('update-ref', 'refs/remotes/origin/baton/memory', 'HEAD')
  expect(await call('list_sessions')).toMatch(/Warnings:\n> .*not a Baton memory/)
  repo.git('update-ref', '-d', 'refs/remotes/origin/baton/memory')
  expect(await call('list_sessions')).not.toContain('Warnings')
})

test('a long result comes in pages that stay quoted and lose nothing', async () => {
  const repo = sandbox().repo()
  const { id } = claudeSession(repo)
    .prompt('Explain it')
    .reply(`${'lorem ipsum '.repeat(2500)}The end.`)
  const { call, failure } = await connect(repo)
  const pages = []
  for (let offset = 0; !Number.isNaN(offset); offset = Number(/offset: (\d+)\.\)$/.exec(pages.at(-1))?.[1]))
    pages.push(await call('load_session', { session_id: id, conversation: true, offset }))
  expect(pages.map((page) => [page[0], page.length < 12_200])).toEqual([
    ['B', true],
    ['>', true],
    ['>', true],
  ])
  expect(pages.join('').replace(/\n\(\d+ more.*?\)> /g, '')).toBe(repo.baton('show', id, '--conversation').trimEnd())
  expect(await failure('load_session', { session_id: id, offset: 99_999 })).toContain('past the end')
})

test('outside a repository it starts, prints only the protocol, and answers all before it exits', () => {
  const start = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } }
  const requests = [['server/discover'], ['initialize', start], ['tools/call', { name: 'recover_session' }]]
  const lines = requests.map(([method, params], id) => JSON.stringify({ jsonrpc: '2.0', id, method, params }))
  const printed = sandbox()
    .folder('empty')
    .must(process.execPath, [CLI, 'mcp'], `not JSON\n${lines.join('\n')}\n`)
  expect(
    printed
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: 0, error: { code: -32601 } },
    { id: 1, result: { serverInfo: { name: 'baton' } } },
    { id: 2, result: { isError: true, content: [{ text: expect.stringContaining('not in a git repository') }] } },
  ])
})
