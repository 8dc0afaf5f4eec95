import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { change } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'

test('a piped listing that leaves rows out says so on stderr, and a whole one says nothing', () => {
  const repo = sandbox().repo()
  for (let count = 0; count < 21; count++) change(claudeSession(repo), `${count}.js`, 'use SQLite')
  const { stdout, stderr } = repo.tryBaton('list')
  expect(stdout.trim().split('\n')).toHaveLength(20)
  expect(stderr).toMatch(/more than 20 sessions.*--limit/)
  expect(repo.tryBaton('list', '--limit', '21').stderr).toBe('')

  for (const store of ['Redis', 'Postgres']) repo.baton('decide', `Keep the cache in ${store}`, '--why', 'it is fast')
  for (const command of [['log'], ['log', '--markdown'], ['log', '--json'], ['search', 'cache']]) {
    expect(repo.tryBaton(...command, '--limit', '1').stderr).toContain('There are more')
    expect(repo.tryBaton(...command, '--limit', '2').stderr).toBe('')
  }
})
