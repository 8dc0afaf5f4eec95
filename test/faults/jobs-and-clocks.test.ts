import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { change, initialised } from '../support/linked.ts'
import { alicesTeam, treeOf } from '../support/team.ts'
import { expectExactlyOnce, guardWork, withoutWorker } from './invariants.ts'

test('a job that always fails holds up no other, is set aside, and is reported', async () => {
  const repo = initialised()
  const session = change(claudeSession(repo), 'cache.ts', 'keep the cache in SQLite')
  const check = guardWork(repo)
  const job = { kind: 'session', id: 'bad', time: new Date().toISOString(), root: repo.dir, capture: 'stop' }
  const ofUnknownAgent = { ...job, session: { agent: 'from-a-newer-baton', id: 'a' }, transcript: session.path }
  repo.write(repo.state('queue', '1-bad.json'), JSON.stringify({ ...ofUnknownAgent, failures: 8 }))
  repo.write(repo.state('queue', '2-torn.json'), '{"kind":"sess')
  repo.write(repo.state('problems.jsonl'), '{"time":"20')
  withoutWorker(repo, () => session.hook('session-end'))

  repo.baton('worker')
  expect(repo.stored('sessions')).toHaveLength(1)
  expect(fs.readdirSync(repo.state('queue'))).toEqual(['1-bad.json'])
  repo.baton('worker')
  expect(fs.readdirSync(repo.state('failed'))).toEqual(['1-bad.json', '2-torn.json'])

  expect(repo.tryBaton('doctor')).toMatchObject({ status: 1, stdout: expect.stringContaining('2 jobs failed') })
  expect(claudeSession(repo).hook('session-start')).toContain('Baton had 3 problems')
  await repo.settle()
  expectExactlyOnce(repo)
  check()
})

const YEAR_MS = 365 * 86_400_000

/** The same person, on a machine whose clock is off by this much for Node and for git. */
function shifted(place, byMs) {
  const clock = place.write(
    `${place.home}/clock${byMs}.cjs`,
    `const Real = Date
    const now = () => Real.now() + ${byMs}
    globalThis.Date = class extends Real {
      static now = now
      constructor(...given) { super(...(given.length > 0 ? given : [now()])) }
    }`,
  )
  const date = new Date(Date.now() + byMs).toISOString()
  return place.with({ NODE_OPTIONS: `--require ${clock}`, GIT_COMMITTER_DATE: date })
}

test('a clock that jumps a year each way changes no order and puts off no capture', async () => {
  const { alice, join } = alicesTeam()
  const [ahead, behind] = [shifted(alice, YEAR_MS), shifted(alice, -YEAR_MS)]
  const session = change(claudeSession(alice), 'cache.ts', 'keep the cache in SQLite')
  const check = guardWork(alice)
  const stop = (place) => {
    place.hook('claude-code', 'stop', { session_id: session.id, transcript_path: session.path })
    return place.settle()
  }

  await stop(ahead)
  session.prompt('And the queue?').reply('I decided to drop the queue because nothing reads it.')
  await stop(behind)
  expect(alice.stored('sessions').map((path) => alice.storedText(path))).toEqual([
    expect.stringContaining('drop the queue'),
  ])

  ahead.baton('remember', 'First')
  behind.baton('remember', 'Second')
  behind.baton('sync')
  const bob = join()
  bob.baton('remember', 'Third')
  bob.baton('sync')
  ahead.baton('sync')
  const facts = expectExactlyOnce(alice, ['First', 'Second', 'Third']).filter(({ data }) => data.text)
  expect(new Set(facts.map(({ time }) => time.slice(0, 4))).size).toBeGreaterThan(1)
  expect(alice.storedText('MEMORY.md')).toMatch(/First.*\n.*Second.*\n.*Third/)
  expect(treeOf(bob)).toBe(treeOf(alice))
  check()
})
