import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox, until } from '../support/sandbox.ts'
import { mcp, prepareAgent, runAgent, say, shell } from './support/agent.ts'

function project(agent) {
  const repo = sandbox().repo()
  repo.baton('init', '--agent', agent)
  // The brief would bring the session too.
  repo.git('config', 'baton.memory.loadOnStart', 'false')
  return repo
}

test('Claude Code recovers a session through the MCP server', async () => {
  const repo = project('claude-code')
  await runAgent('claude-code', repo, 'Store the cache in SQLite', [say('It is stored.')])
  const { requests } = await runAgent('claude-code', repo, 'What were we working on?', [mcp('recover_session')])
  expect(requests[0].text).toContain('before a clear or a restart')
  expect(requests[0].text).not.toContain('Store the cache')
  expect(requests.at(-1).text).toContain('> - Store the cache in SQLite')
  await repo.settle()
})

test('one server knows the session of Claude Code before and after a clear', async () => {
  const repo = project('claude-code')
  const script = [mcp('remember', { text: 'Said before' }), say('It is stored.')]
  const { place, requests, unplayed } = await prepareAgent('claude-code', repo, script)
  const { child, done } = place.start('claude', [
    '-p',
    '--verbose',
    '--input-format=stream-json',
    '--output-format=stream-json',
  ])
  let printed = ''
  child.stdout.on('data', (data) => (printed += data))
  async function type(content) {
    printed = ''
    child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`)
    await until(() => printed.includes('"type":"result"'), `the answer to ${content}`)
  }
  await type('Store the cache in SQLite')
  await type('/clear')
  unplayed.push(mcp('recover_session'), mcp('remember', { text: 'Said after' }))
  await type('What were we working on before the clear?')
  child.stdin.end()
  await done
  await repo.settle()

  expect(requests.at(-3).text).not.toContain('Store the cache')
  expect(requests.at(-2).text).toContain('> - Store the cache in SQLite')
  const [after, before] = repo.json('list')
  const writerOf = (text) => repo.events().find(({ data }) => data?.text === text).session
  expect(['Said before', 'Said after'].map(writerOf)).toEqual([before.name, after.name])
})

test("Codex, in its default sandbox, records a decision and reads Claude Code's conversation", async () => {
  const repo = project('codex')
  const { id } = claudeSession(repo).prompt('Store the cache in SQLite').reply('It is in one file now.')
  repo.baton('capture', id)
  const script = [
    shell('baton handover --yes'),
    mcp('decide', { text: 'Use WAL mode', why: 'readers never block' }),
    mcp('load_session', { session_id: id, conversation: true }),
  ]
  const { requests } = await runAgent('codex', repo, 'Choose a journal mode', script, { sandbox: 'default' })
  await repo.settle()
  expect(requests[1].text).toContain("use Baton's MCP tools")
  expect(requests.at(-1).text).toContain('> Agent: It is in one file now.')
  const { name } = repo.json('list', '--agent', 'codex')[0]
  expect(repo.events().filter(({ type }) => type === 'decision.recorded')).toMatchObject([
    { agent: 'codex', session: name, data: { text: 'Use WAL mode' } },
  ])
})

test.each(['workspace-write', 'read-only'])("reading commands work in Codex's %s sandbox", async (mode) => {
  const repo = project('codex')
  const session = claudeSession(repo).prompt('Store the cache in SQLite').edit('cache.ts')
  session.commit('Add the cache')
  await session.end()
  repo.baton('decide', 'Use SQLite', '--why', 'it needs no server')
  await repo.settle()
  const commands = ['recover', 'brief', 'list', 'show today', 'search sqlite', 'log', 'why cache.ts:1']
  const script = commands.map((command) => shell(`git-baton ${command}`))
  const { requests } = await runAgent('codex', repo, 'Look around', script, { sandbox: mode })
  const outputs = requests.at(-1).body.input.flatMap(({ output }) => output ?? [])
  expect(outputs).toEqual(commands.map(() => expect.stringMatching(/exited with code 0.*SQLite/s)))
  await repo.settle()
})

test.each(['gemini-cli', 'opencode', 'copilot-cli'])('%s records a decision as its own session', async (agent) => {
  const repo = project(agent)
  await runAgent(agent, repo, 'Choose a journal mode', [mcp('decide', { text: 'Use WAL mode', why: 'speed' })])
  await repo.settle()
  const [{ name }] = repo.json('list')
  expect(repo.events().find(({ type }) => type === 'decision.recorded')).toMatchObject({ agent, session: name })
})
