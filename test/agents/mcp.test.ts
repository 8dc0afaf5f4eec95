import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { mcp, runAgent, say, shell } from './support/agent.ts'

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

test("Codex, in its default sandbox, records a decision and reads Claude Code's conversation", async () => {
  const repo = project('codex')
  const { id } = claudeSession(repo).prompt('Store the cache in SQLite').reply('It is in one file now.')
  const script = [
    shell('baton decide "Use a shell" --why habit'),
    mcp('decide', { text: 'Use WAL mode', why: 'readers never block' }),
    mcp('load_session', { session_id: id, conversation: true }),
  ]
  const { requests } = await runAgent('codex', repo, 'Choose a journal mode', script, { sandboxed: true })
  await repo.settle()
  expect(requests[1].text).toContain("use Baton's MCP tools")
  expect(requests.at(-1).text).toContain('> Agent: It is in one file now.')
  const { name } = repo.json('list', '--agent', 'codex')[0]
  expect(repo.events().filter(({ type }) => type === 'decision.recorded')).toMatchObject([
    { agent: 'codex', session: name, data: { text: 'Use WAL mode' } },
  ])
})

test.each(['gemini-cli', 'opencode', 'copilot-cli'])('%s records a decision as its own session', async (agent) => {
  const repo = project(agent)
  await runAgent(agent, repo, 'Choose a journal mode', [mcp('decide', { text: 'Use WAL mode', why: 'speed' })])
  await repo.settle()
  const [{ name }] = repo.json('list')
  expect(repo.events().find(({ type }) => type === 'decision.recorded')).toMatchObject({ agent, session: name })
})
