import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { plant } from '../support/plant.ts'
import { sandbox } from '../support/sandbox.ts'

const DECISION = 'We will use SQLite instead of Redis because it needs no server.'

function captured() {
  const repo = sandbox().repo()
  const session = claudeSession(repo).prompt('Add a cache').edit('cache.js').reply(DECISION)
  session.commit('Add a cache')
  repo.baton('capture', '--all')
  const [path] = repo.stored('sessions')
  const rewrite = (change) => plant(repo, { [path]: change(repo.storedText(path)) })
  return { repo, path, rewrite }
}

test('an inferred decision has its reason apart, and says it once', () => {
  const { repo, path } = captured()
  expect(repo.json('log')).toMatchObject([{ text: DECISION, why: 'it needs no server' }])
  for (const told of [repo.baton('log'), repo.git('notes', '--ref=baton', 'show'), repo.storedText(path)])
    expect(told.match(/no server/g)).toHaveLength(1)
})

test('a tentative decision is in the summary and in search, but not in the log', () => {
  const { repo, rewrite } = captured()
  rewrite((file) => file.replace(/^reasons: \{"(\d+)"/m, 'tentative: [$1]\n$&'))
  expect(repo.json('log')).toEqual([])
  expect(repo.baton('search', 'sqlite')).toContain('needs no server')
  expect(repo.baton('show', repo.json('list')[0].name)).toContain(DECISION)
})

test.each([
  ['an older distiller is distilled again', '', 'SQLite'],
  ['a newer distiller is left alone', 'distillerVersion: 999\n', 'DuckDB'],
])('a session from %s', (_, field, choice) => {
  const { repo, rewrite } = captured()
  rewrite((file) => file.replace(/^distillerVersion: .*\n/m, field).replaceAll('SQLite', 'DuckDB'))
  repo.baton('capture', '--all')
  expect(repo.json('log')).toMatchObject([{ text: expect.stringContaining(choice) }])
})
