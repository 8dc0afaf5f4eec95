import { expect, test } from 'vitest'
import { writeOnce } from '../../src/mcp/cancellation.ts'
import { CLI, sandbox } from '../support/sandbox.ts'
import { connect } from './client.ts'

test('arguments that an agent adds or sets to null do no harm, and a misspelt one is not lost', async () => {
  const repo = sandbox().repo()
  const { call, failure } = await connect(repo)
  expect(await call('list_sessions', { wait_for_previous: true, since: null })).toBe('No sessions found.')
  expect(await call('remember', { text: 'Use UTC', explanation: 'x' })).toMatch(/Warnings:\n> .*"explanation".*ignored/)
  expect(await failure('decide', { text: 'Use WAL', why: 'speed', supercedes: 'a1' })).toContain(
    'Did you mean supersedes?',
  )
  expect(await failure('recollect')).toContain('no tool "recollect"')
  expect(repo.events()).toHaveLength(1)
})

test('a cancelled call writes nothing', () => {
  const repo = sandbox().repo()
  const remember = (id, text) => ({ id, method: 'tools/call', params: { name: 'remember', arguments: { text } } })
  const start = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } }
  const messages = [
    { id: 1, method: 'initialize', params: start },
    remember(2, 'Cancelled'),
    { method: 'notifications/cancelled', params: { requestId: 2 } },
    remember(3, 'Kept'),
  ]
  repo.must(
    process.execPath,
    [CLI, 'mcp'],
    messages.map((one) => `${JSON.stringify({ jsonrpc: '2.0', ...one })}\n`).join(''),
  )
  expect(repo.events().map(({ data }) => data.text)).toEqual(['Kept'])
})

test('a write that is cancelled too late is not repeated by its retry, though it is by a later call', async () => {
  const controller = new AbortController()
  let writes = 0
  const write = async () => {
    setImmediate(() => controller.abort())
    return `Write ${++writes}`
  }
  await writeOnce('flow done', controller.signal, write)
  const again = () => writeOnce('flow done', new AbortController().signal, write)
  expect([await again(), await again()]).toEqual(['Write 1', 'Write 2'])
})

test('reading the resource outside a repository is an error', async () => {
  const { client } = await connect(sandbox().folder('empty'))
  await expect(client.readResource({ uri: 'baton://sessions/recent' })).rejects.toThrow('not in a git repository')
})
