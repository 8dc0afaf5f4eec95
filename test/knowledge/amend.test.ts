import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { alicesTeam } from '../support/team.ts'
import { committed, idOf, LISTINGS, labelsOf, readersOf, whoSays } from './readers.ts'

const DECISION = 'We will use Redis because it is shared between workers.'
const CORRECTED = 'The cache is Valkey'

test("a teammate's correction, retirement and confirmation reach every reader, and outlast a recapture", () => {
  const { alice, join } = alicesTeam()
  const commit = committed(alice, DECISION)
  const id = idOf(alice, 'Redis')
  alice.git('push', '-q')
  alice.baton('sync')
  const bob = join()
  bob.baton('sync')
  bob.baton('correct', id.slice(0, 6), CORRECTED, '--why', 'its licence suits us')
  bob.baton('sync')
  alice.baton('sync')
  alice.baton('capture', '--all')
  const corrected = readersOf(alice, commit, 'valkey')
  expect(whoSays(corrected, CORRECTED)).toEqual([...LISTINGS, 'brief'])
  expect(whoSays(corrected, 'corrected by Bob')).toEqual(expect.arrayContaining(LISTINGS))
  // The page keeps the first wording, to show it on request.
  expect(whoSays(corrected, 'Redis')).toEqual(['page'])
  expect(alice.json('search', 'redis')).toEqual([])

  alice.baton('retire', id, '--why', 'the cache is gone')
  const retired = readersOf(alice, commit, 'valkey')
  expect(whoSays(retired, 'retired by Alice')).toEqual(LISTINGS)
  expect(retired.brief).not.toMatch(/Valkey|Redis/)
  expect(alice.tryBaton('correct', id, 'Anything').stderr).toContain('was retired by Alice')

  bob.baton('confirm', id)
  for (const place of [alice, bob]) place.baton('sync')
  expect(bob.json('log')).toMatchObject([{ holds: false, retired: { author: 'Alice', why: 'the cache is gone' } }])
  bob.baton('confirm', id)
  expect(labelsOf(bob)).toEqual([`[corrected by Bob; confirmed by Bob; merged] ${CORRECTED}`])
  expect(bob.baton('show', id)).toMatch(/Redis.*Alice.*the cache is gone/s)
})

test('a memory line is put right by its old id too, and a wrong id changes nothing', () => {
  const repo = sandbox().repo()
  const { id } = repo.json('remember', 'Staging is reset on Mondays')
  const lines = () => repo.storedText('MEMORY.md').match(/Staging[^(]*/g)
  repo.baton('correct', id, 'Staging is reset on Fridays')
  expect(lines()).toEqual(['Staging is reset on Fridays '])
  repo.baton('retire', id)
  expect(lines()).toBeNull()
  repo.baton('confirm', id)
  expect(lines()).toEqual(['Staging is reset on Fridays '])

  const tip = repo.tip()
  expect(repo.tryBaton('retire', 'ffffffff').stderr).toContain('ffffffff')
  expect(repo.tryBaton('correct', id, 'x', '--why', 'y').stderr).toContain('Only a decision or a dead end has a reason')
  expect(repo.tip()).toBe(tip)
})

test('log and search narrow to a section and a branch, and search takes a file with no words', () => {
  const repo = sandbox().repo()
  repo.baton('decide', 'Prices are cached for an hour', '--why', 'they change slowly')
  repo.git('switch', '-qc', 'locks')
  repo.baton('dead-end', 'Locking the prices with flock', '--why', 'NFS ignores it')
  const session = claudeSession(repo).prompt('Guard the prices.').edit('src/lock.ts').reply('It is guarded.')
  repo.baton('capture', session.path)
  const texts = (...words) => repo.json(...words).map(({ text, snippet }) => text ?? snippet)

  expect(texts('log', '--section', 'dead-ends')).toEqual([expect.stringContaining('flock')])
  expect(texts('log', '--branch', 'main')).toEqual([expect.stringContaining('cached')])
  expect(texts('log', '--section', 'goal', '--branch', 'locks')).toEqual(['Guard the prices.'])
  expect(texts('search', 'prices', '--section', 'dead-ends')).toEqual([expect.stringContaining('flock')])
  expect(texts('search', 'prices', '--branch', 'main')).toEqual([expect.stringContaining('cached')])
  expect(repo.baton('search', '--file', 'src/lock.ts')).toContain('Guard the prices')
  expect(repo.tryBaton('search')).toMatchObject({ status: 2, stderr: expect.stringContaining('needs some words') })
  expect(repo.tryBaton('log', '--section', 'musings')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('next-steps'),
  })
  const [goal] = repo.json('log', '--section', 'goal')
  expect(repo.baton('show', session.id, '--ids')).toContain(goal.id.slice(0, 8))
})
