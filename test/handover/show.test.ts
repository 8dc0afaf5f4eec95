import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

test('a conversation is shown redacted and quoted, without tool output', () => {
  const repo = sandbox().repo()
  const session = claudeSession(repo).prompt('Log in with postgres://app:hunter2secret@db/app\n\x1b[31mand fix it')
  session.bash('npm test', 'output marker', true).edit('src/db.ts').reply('It is fixed.')
  const text = repo.baton('show', session.id, '--conversation')
  expect(text).toMatch(
    /> User: Log in.*\n> and fix it\n> Ran, and it failed: npm test\n> Edited: src\/db.ts\n> Agent: It is fixed/,
  )
  expect(text + repo.baton('show', session.id, '--conversation', '--json')).not.toMatch(/hunter2|output marker|31m/)
  repo.baton('capture')
  fs.rmSync(session.path)
  expect(repo.tryBaton('show', session.id, '--conversation').stderr).toContain('not on this machine')
})

test('a day has its sessions, stored or not, its decisions and its diary', () => {
  const repo = sandbox().repo()
  claudeSession(repo, { startedAt: '2024-02-29T10:00:00Z' }).prompt('Store the cache in SQLite').reply('It is stored.')
  claudeSession(repo).prompt('Rename the billing module')
  repo.baton('decide', 'Keep the old name as an alias', '--why', 'plugins import it')
  expect(repo.json('show', 'today').entries.map(({ kind }) => kind)).toEqual(['session', 'decision'])
  expect(repo.baton('show', '2024-02-29', '--conversation')).toMatch(/> - 10:00 Alice.*SQLite.*Agent: It is stored/s)
  expect(repo.baton('show', 'yesterday')).toContain('Nothing is recorded')
  expect(repo.tryBaton('show', '2023-02-29')).toMatchObject({ status: 2 })
})
