import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { MEMORY, sandbox } from '../support/sandbox.ts'

const DECISION = 'We will use SQLite instead of Redis because it needs no server.'

function work(repo, options = {}) {
  const session = claudeSession(repo, options)
  session.start()
  session.prompt('Add a cache to the price lookup. Never use lodash.').edit('src/cache.ts')
  return session.reply(`${DECISION} Next, add an expiry test.`)
}

test('a session is stored when it ends, and the next one starts knowing it', async () => {
  const repo = sandbox().repo()
  const first = work(repo)
  await first.end()

  const [listed] = repo.json('list')
  expect(listed).toMatchObject({
    id: first.id,
    agent: 'claude-code',
    author: 'Alice',
    branch: 'main',
    status: 'distilled',
  })
  expect(listed.name).toMatch(/^[a-z]+-[a-z]+-[a-z]+-[0-9a-f]{8}$/)
  const file = repo.storedText(`sessions/${listed.startedAt.slice(0, 10).replaceAll('-', '/')}/${listed.name}.md`)
  expect(file).toMatch(/^- .*SQLite.* <!-- t1 agent r\d+ -->$/m)
  expect(file).toContain('files: ["src/cache.ts"]')
  expect(file).not.toContain(repo.dir)

  const brief = claudeSession(repo).start()
  expect(brief).toContain(`> - ${DECISION}`)
  expect(brief).toContain('Never use lodash')
  await repo.settle()
})

test('the memory is an orphan history whose one commit carries the session and its life cycle', async () => {
  const repo = sandbox().repo()
  const session = work(repo)
  await session.end()

  expect(repo.git('rev-list', '--count', 'baton/memory')).toBe('1')
  expect(repo.run('git', ['merge-base', 'HEAD', MEMORY]).status).toBe(1)
  expect(repo.git('branch', '--list', '--format=%(refname:short)')).toBe('main')
  const message = repo.git('log', '-1', '--format=%B', MEMORY)
  expect(message).toMatch(/^session: .*cache/)
  expect(message).toContain(`Decision (inferred): ${DECISION}`)
  expect(message).toContain('[skip ci]')
  const events = repo.events()
  expect(events.map(({ type, clock }) => [type, clock])).toEqual([
    ['session.started', 1],
    ['session.ended', 2],
  ])
  const head = repo.git('rev-parse', 'HEAD')
  expect(events[0]).toMatchObject({ author: 'Alice', agent: 'claude-code', branch: 'main', commit: head })
  expect(message).toContain(`Baton-Events: ${events.map(({ id }) => id).join(' ')}\nBaton-Clock: 2`)
  expect(repo.git('fsck', '--strict', '--no-dangling')).toBe('')
})

test('after a clear the hook prints nothing, and recover brings the session back', async () => {
  const repo = sandbox().repo()
  const first = work(repo)
  first.hook('session-end', { reason: 'clear' })
  const second = claudeSession(repo)
  expect(second.hook('session-start', { source: 'clear' })).toBe('')
  second.slash('clear').slash('recover')

  expect(second.shell.baton('recover')).toContain(DECISION)
  expect(repo.json('recover').id).toBe(first.id)
  await repo.settle()
  expect(repo.json('list').map(({ id }) => id)).toEqual([first.id])
})

test('the start hook needs only a source, and prints nothing without a memory', async () => {
  const repo = sandbox().repo()
  expect(repo.hook('claude-code', 'session-start', { source: 'startup' })).toBe('')
  repo.baton('remember', 'Deploys go out on Tuesdays')
  for (const source of ['startup', 'resume', 'compact']) {
    expect(JSON.parse(repo.hook('claude-code', 'session-start', { source }))).toEqual({
      hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: expect.stringContaining('Tuesdays') },
    })
  }
  expect(repo.hook('claude-code', 'session-start', { source: 'clear' })).toBe('')
  await repo.settle()
})

test('a turn is not a commit: stop captures at most every ten minutes, and a capture is idempotent', async () => {
  const repo = sandbox().repo()
  const session = work(repo)
  session.hook('stop')
  await repo.settle()
  const first = repo.tip()
  expect(first).toBeDefined()

  session.prompt('Now log cache misses to stderr.').reply('Misses are logged.').hook('stop')
  await repo.settle()
  expect(repo.tip()).toBe(first)

  expect(session.shell.json('compact').sessions).toMatchObject([{ id: session.id, outcome: 'stored' }])
  expect(repo.json('show', session.id.slice(0, 8))).toMatchObject({ revision: 2, tokens: { input: 300, output: 30 } })
  const second = repo.tip()
  expect(repo.json('capture', session.path).sessions).toMatchObject([{ outcome: 'unchanged' }])
  expect(repo.tip()).toBe(second)
})
