import fs from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const about = (place, topic, options = {}) =>
  claudeSession(place, options).prompt(`Rewrite the ${topic} module.`).reply(`The ${topic} module is rewritten.`)

test('recover works where no hook ever ran, and skips the asking and the empty session', async () => {
  const repo = sandbox().repo()
  about(repo, 'billing')
  const wanted = about(repo, 'search')
  // A file's time moves in ticks of some milliseconds, so one written at once may seem older than the last message.
  await setTimeout(30)
  const empty = claudeSession(repo).slash('clear')
  const asking = about(repo, 'export')

  expect(repo.json('list').map(({ status }) => status)).toEqual(['pending', 'pending', 'pending'])
  expect(asking.shell.json('recover')).toMatchObject({ id: wanted.id, status: 'distilled' })
  expect(asking.shell.json('recover', '--previous')).toMatchObject({ id: empty.id, items: [] })
  expect(repo.stored('sessions')).toHaveLength(1)
})

test('with two terminals open, recover returns what was cleared in this one, through a second clear too', async () => {
  const repo = sandbox().repo()
  const left = about(repo, 'billing', { terminal: '1' })
  const right = about(repo, 'search', { terminal: '2' })
  const clear = (session, terminal) => {
    session.hook('session-end', { reason: 'clear' })
    const next = claudeSession(repo, { terminal })
    next.start('clear')
    return next.slash('clear')
  }
  const leftAgain = clear(clear(left, '1'), '1')
  const rightAgain = clear(right, '2')
  about(repo, 'export', { terminal: '3' })

  expect(leftAgain.shell.json('recover').id).toBe(left.id)
  expect(rightAgain.shell.json('recover').id).toBe(right.id)
  await repo.settle()
})

test('with nothing to recover it says where it looked, and a teammate’s session is not this person’s', () => {
  const repo = sandbox().repo()
  const session = about(repo, 'billing')
  repo.baton('capture')
  fs.rmSync(session.path)
  expect(repo.json('recover').id).toBe(session.id)

  repo.git('config', 'user.email', 'bob@example.com')
  const { status, stderr } = repo.tryBaton('recover')
  expect(status).toBe(1)
  expect(stderr).toContain('refs/baton/memory')
  expect(stderr).toContain(`${repo.home}/.claude/projects`)
})

test('a session from before git had an identity is still this person’s afterwards', async () => {
  const repo = sandbox().repo()
  repo.write(`${repo.home}/.gitconfig`, '')
  const session = about(repo, 'billing')
  await session.end()

  repo.git('config', 'user.email', 'alice@example.com')
  expect(repo.json('recover').id).toBe(session.id)
  expect(repo.baton('brief')).toContain('# Your last session')
})

test('capture --all backfills this repository’s sessions with progress, and list filters them', () => {
  const box = sandbox()
  const repo = box.repo()
  repo.write('web/.keep', '')
  repo.git('worktree', 'add', '-q', '../side')
  const old = about(repo, 'billing', { startedAt: '2025-01-05T23:59:00Z' })
  const inFolder = about(repo.at('web'), 'search')
  const inWorktree = about(repo.at('../side'), 'export')
  about(box.repo('app-2'), 'neighbour')
  about(box.repo('app/vendor/lib'), 'nested')

  expect(repo.tryBaton('capture', '--all')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Capturing 1/'),
  })
  const ids = (...flags) => repo.json('list', ...flags).map(({ id }) => id)
  expect(ids()).toEqual([inWorktree.id, inFolder.id, old.id])
  expect(repo.stored('sessions/2025/01/05')).toHaveLength(1)
  expect(ids('--since', '2 days')).toEqual([inWorktree.id, inFolder.id])
  expect(ids('--limit', '1', '--author', 'ALICE', '--agent', 'claude-code')).toEqual([inWorktree.id])
  expect(ids('--author', 'bob')).toEqual([])
  expect(ids('--agent', 'codex')).toEqual([])
  expect(repo.tryBaton('list', '--since', '01/02/2026')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('YYYY-MM-DD'),
  })
})

test.each([
  ['other', 'stored'],
  ['app-2', 'stored'],
  ['app/vendor/lib', 'empty'],
])('only a repository inside this one is foreign: a transcript from %s is %s', (folder, outcome) => {
  const box = sandbox()
  const repo = box.repo()
  const { path } = about(box.repo(folder), 'billing')
  expect(repo.json('capture', path).sessions).toMatchObject([{ outcome }])
})

test('show takes a name, an id or a unique prefix', () => {
  const repo = sandbox().repo()
  about(repo, 'billing', { id: '1234e5-aa' })
  about(repo, 'search', { id: '1234e5-bb' })
  const { name } = repo.json('show', '1234e5-a')
  expect(repo.baton('show', name)).toContain('billing')
  expect(repo.tryBaton('show', '1234e5').stderr).toContain('"1234e5" matches 2 sessions')
  expect(repo.tryBaton('show', 'zzz').stderr).toContain('no session "zzz"')
})

test('private and BATON_DISABLE keep a session out, also from the next start and from capture --all', async () => {
  const repo = sandbox().repo()
  const marked = about(repo, 'salaries')
  marked.shell.baton('private')
  await marked.end()
  const disabled = about(repo.with({ BATON_DISABLE: '1' }), 'layoffs')
  expect(disabled.start()).toBe('')
  await disabled.end()

  const told = claudeSession(repo, { terminal: '2' }).start()
  expect(told.replace(/^\[Baton\] .*\n?/gm, '').trim()).toBe('')
  await repo.settle()
  repo.baton('capture', '--all')
  repo.baton('capture', marked.path)
  expect(repo.tip()).toBeUndefined()
  expect(repo.json('list')).toEqual([])

  repo.baton('private', marked.id, '--off')
  expect(repo.json('capture', marked.id).sessions).toMatchObject([{ outcome: 'stored' }])
})

test('in a clone that shares, a session that did nothing stays pending unless it is captured by name', async () => {
  const repo = sandbox().repo()
  repo.git('config', 'baton.remote', 'origin')
  const asked = claudeSession(repo).prompt('What does the parser do?').reply('It reads the price lists.')
  await asked.end()
  await about(repo, 'search').edit('search.ts').end()
  repo.baton('capture', '--all')
  expect(repo.json('list').map(({ status }) => status)).toEqual(['distilled', 'pending'])

  repo.baton('capture', asked.id)
  expect(repo.json('list').map(({ status }) => status)).toEqual(['distilled', 'distilled'])
})
