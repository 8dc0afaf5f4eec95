import { expect, test } from 'vitest'
import { choreOf } from '../../src/knowledge/standing/match-step.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { alicesTeam } from '../support/team.ts'
import { committed, idOf, LISTINGS, labelsOf, readersOf, whoSays } from './readers.ts'

const DECISION = 'We will use Redis because it is shared between workers.'
const supersede = (place, id, text) => place.json('decide', text, '--why', 'it is simpler', '--supersedes', id).id

test('superseding on a branch takes effect only there, until the branch is merged', () => {
  const repo = sandbox().repo()
  const commit = committed(repo, DECISION)
  repo.git('switch', '-qc', 'simpler')
  const id = supersede(repo, idOf(repo, 'Redis'), 'Use SQLite')
  repo.commit('Move to SQLite', { 'store.ts': 'open()\n' })
  const superseded = `[superseded by ${id.slice(0, 8)}] ${DECISION}`
  expect(labelsOf(repo)).toContain(superseded)
  expect(repo.baton('brief')).not.toContain('Redis')

  repo.git('switch', '-q', 'main')
  expect(whoSays(readersOf(repo, commit, 'redis'), 'superseded on simpler')).toEqual([...LISTINGS, 'brief'])
  repo.git('merge', '-q', '--no-ff', '--no-edit', 'simpler')
  expect(labelsOf(repo)).toContain(superseded)
})

test('two decisions that supersede one are a conflict in both clones, until one is retired', () => {
  const { alice, join } = alicesTeam()
  const { id } = alice.json('decide', 'Use Redis', '--why', 'it is shared')
  alice.baton('sync')
  const bob = join()
  bob.baton('sync')
  const [hers, his] = [supersede(alice, id, 'Use SQLite'), supersede(bob, id, 'Use a Map')]

  for (const place of [alice, bob, alice]) place.baton('sync')
  const conflict = `conflicts with ${his.slice(0, 8)}`
  expect(labelsOf(bob)).toEqual(
    expect.arrayContaining([`[${conflict}] Use SQLite`, `[conflicts with ${hers.slice(0, 8)}] Use a Map`]),
  )
  alice.baton('view', '--out', '../page.html')
  for (const told of [alice.baton('search', 'sqlite'), alice.baton('brief'), alice.read('../page.html')])
    expect(told).toContain(conflict)
  alice.baton('retire', his)
  expect(labelsOf(alice)).toEqual(
    expect.arrayContaining(['[] Use SQLite', `[superseded by ${hers.slice(0, 8)}] Use Redis`]),
  )
})

test('a symbol that a decision cites is gone after a revert by hand, and not after a move', () => {
  const repo = sandbox().repo()
  const content = 'export function retryWithBackoff() {}\nexport const limit = 3\n'
  const commit = committed(repo, 'We will use `retryWithBackoff` because the API throttles bursts.', { content })
  repo.commit('Move it', { 'cache.ts': 'export const limit = 3\n', 'retry.ts': content })
  expect(repo.json('log')).toMatchObject([{ state: 'merged', gone: [] }])
  repo.commit('Simplify', { 'retry.ts': 'export {}\n' })
  expect(whoSays(readersOf(repo, commit, 'throttles'), 'gone from the code: retryWithBackoff')).toEqual([
    'log',
    'why',
    'search',
    'page',
    'brief',
  ])
  repo.baton('confirm', idOf(repo, 'throttles'))
  expect(repo.json('log')).toMatchObject([{ gone: [] }])
})

test('a next step that a later commit did is done, and leaves the brief', () => {
  const repo = sandbox().repo()
  const session = claudeSession(repo).prompt('Add a cache.').edit('cache.ts')
  session.reply('The cache is added.\n\nNext steps:\n- Add expiry to the price cache\n- Document the eviction policy')
  repo.baton('capture', session.path)
  expect(repo.baton('brief')).toContain('Add expiry')
  const commit = repo.commit('Add expiry to the price cache', { 'cache.ts': 'expire()\n' })
  expect(labelsOf(repo, '--section', 'next-steps').sort()).toEqual([
    '[] Document the eviction policy',
    `[done in ${commit.slice(0, 8)}] Add expiry to the price cache`,
  ])
  expect(repo.baton('brief').match(/Add expiry|Document the eviction/g)).toEqual(['Document the eviction'])
})

test.each([
  ['Commit the changes that address the feedback', 'landing'],
  ['Run the whole test suite to make sure that all is well', 'landing'],
  ['Fix the remaining compilation errors in cache.ts', 'landing'],
  ['Run the load tests against staging', undefined],
  ['Run the backfill', undefined],
  ['Add tests for expiry', undefined],
])('the step "%s" is over with the merge of its branch: %s', (step, chore) => expect(choreOf(step)).toBe(chore))

test('a point that two sessions make is one decision, which a recorded one replaces and one retirement ends', () => {
  const repo = sandbox().repo()
  const first = committed(repo, 'We will use Redis for the price cache because it is shared between workers.')
  const second = committed(repo, 'We will use Redis for the price cache because it expires keys.', { file: 'keys.ts' })
  const [only, ...others] = repo.json('log')
  expect([only.commits.toSorted(), others]).toEqual([[first, second].sort(), []])
  expect(repo.json('search', 'redis')).toHaveLength(1)

  const { id } = repo.json('decide', 'Use Redis for the price cache', '--why', 'we already run it')
  repo.baton('capture', '--all')
  const readers = readersOf(repo, first, 'redis')
  expect(whoSays(readers, 'we already run it')).toEqual([...LISTINGS, 'brief'])
  expect([readers.log, readers.why, readers.search, readers.note].join()).not.toContain('We will use')
  repo.baton('retire', id)
  expect(repo.json('log')).toMatchObject([{ holds: false }])
  expect(repo.baton('brief')).not.toContain('Redis')
})

test.each([
  ["GitHub's merge", 'Merge pull request #7 from acme/price-cache', 'merged'],
  ["GitLab's merge", "Merge branch 'price-cache' into 'main'", 'merged'],
  ['a squash', 'Add the price cache (#7)', 'merged'],
  ['a merge of another branch', 'Merge pull request #8 from acme/price-cache-2', 'elsewhere'],
])("a teammate's branch that this clone never had, after %s", (_, subject, state) => {
  const { alice, join } = alicesTeam()
  alice.git('switch', '-qc', 'price-cache')
  alice.baton('capture', claudeSession(alice).prompt('Add a cache.').reply(DECISION).edit('cache.ts').path)
  alice.baton('sync')
  const bob = join()
  bob.baton('sync')
  bob.git('switch', '-qc', 'fetched')
  bob.commit(subject.startsWith('Merge') ? 'Work' : subject, { 'cache.ts': 'cache()\n' })
  bob.git('switch', '-q', 'main')
  bob.git('merge', '-q', subject.startsWith('Merge') ? '--no-ff' : '--ff-only', '-m', subject, 'fetched')
  expect(bob.json('log')).toMatchObject([{ state }])
})
