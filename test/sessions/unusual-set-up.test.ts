import fs from 'node:fs'
import { expect, test } from 'vitest'
import { connect } from '../mcp/client.ts'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised, noteOn } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'
import { BRANCH, team } from '../support/team.ts'

const NEXT_YEAR = new Date(Date.now() + 365 * 86_400_000)

test('a session stays with its project after `cd` into a submodule, for hooks, commands and MCP calls', async () => {
  const box = sandbox()
  const repo = box.repo()
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', box.repo('library').dir, 'lib')
  initialised(repo).baton('remember', 'Deploys are on Fridays')
  const lib = repo.at('lib')
  const session = claudeSession(repo)
  session.start()
  change(session, 'lib/queue.js', 'poll the table')
  const payload = { session_id: session.id, transcript_path: session.path, cwd: lib.dir }
  const shell = session.shell.at('lib')

  expect(shell.hook('claude-code', 'session-start', { ...payload, source: 'compact' })).toContain('Fridays')
  shell.baton('decide', 'Keep the queue in lib', '--why', 'two apps use it')
  await (await connect(shell)).call('remember', { text: 'Releases are on Mondays' })
  expect(repo.storedText('MEMORY.md')).toContain('Mondays')
  const unseen = { session_id: 'after-a-clear', cwd: lib.dir, source: 'startup' }
  expect(lib.with({ CLAUDE_PROJECT_DIR: repo.dir }).hook('claude-code', 'session-start', unseen)).toContain('Fridays')
  shell.hook('claude-code', 'session-end', payload)
  await repo.settle()
  expect(repo.baton('log')).toMatch(/Keep the queue in lib/)
  expect(repo.stored('sessions')).toHaveLength(1)
  expect(fs.existsSync(lib.state())).toBe(false)

  lib.baton('remember', 'The library has its own memory')
  expect(lib.storedText('MEMORY.md')).toContain('its own memory')
})

test('with no origin and no main, the memory is read, and shared on a push of the code but not on a deployment', async () => {
  const { box, origin, join } = team()
  origin.git('branch', '-m', 'main', 'production')
  const flags = ['--origin', 'company']
  const alice = join('Alice', { share: false, flags })
  alice.git('remote', 'add', 'deploy', box.bare('deploy.git').dir)
  initialised(alice, '--share')
  agentCommit(alice, 'store.js', 'use SQLite')
  alice.git('push', '-q', 'deploy', 'production')
  await alice.settle()
  expect(origin.git('for-each-ref', BRANCH)).toBe('')

  alice.git('push', '-q')
  await alice.settle()
  const [decision] = join('Bob', { share: false, flags }).json('log')
  expect(decision).toMatchObject({ text: expect.stringContaining('use SQLite'), state: 'merged' })
})

test('a session dated in the future does not hide later ones from the brief, recover or list', async () => {
  const repo = initialised()
  const misdated = claudeSession(repo, { startedAt: NEXT_YEAR.toISOString() })
  await change(misdated, 'store.js', 'use SQLite').end()
  const later = change(claudeSession(repo), 'queue.js', 'poll the table')
  expect(claudeSession(repo).start()).toContain('poll the table')
  await later.end()

  expect(repo.baton('recover')).toContain('poll the table')
  expect(repo.json('list').map(({ id }) => id)).toEqual([later.id, misdated.id])
  expect(repo.json('status').last.id).toBe(later.id)
})

test('marks and commits dated in the future hold up no capture, link or push', async () => {
  const { origin, join } = team()
  const alice = initialised(join('Alice'))
  const date = NEXT_YEAR.toISOString()
  alice.with({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }).commit('From the future', { 'store.js': '' })
  await alice.settle()
  const session = change(claudeSession(alice), 'store.js', 'use SQLite')
  session.hook('prompt')
  alice.git('commit', '-qam', 'By hand')
  await alice.settle()
  expect(noteOn(alice)).toContain('use SQLite')
  alice.git('push', '-q')
  await alice.settle()

  fs.utimesSync(alice.state('captured'), NEXT_YEAR, NEXT_YEAR)
  change(session, 'queue.js', 'poll the table')
  alice.git('push', '-q')
  expect(origin.git('log', '-p', BRANCH)).toContain('poll the table')

  alice.write(alice.state('since'), String(NEXT_YEAR.getTime()))
  claudeSession(alice).start()
  await alice.settle()
  for (const file of ['a.js', 'b.js']) change(claudeSession(alice), file, `write ${file} by hand`)
  claudeSession(alice).start()
  await alice.settle()
  expect(alice.stored('sessions')).toHaveLength(3)
})
