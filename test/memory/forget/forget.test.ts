import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../../support/claude-session.ts'
import { CLI, MEMORY, sandbox } from '../../support/sandbox.ts'
import { BRANCH, editByHand, reachable, script, team, treeOf, work } from '../../support/team.ts'

const atTip = (place) => place.run('git', ['grep', '-h', '', MEMORY]).stdout
const purge = (place, what) => place.baton('forget', what, '--purge', '--yes')

test('forget takes an id, a prefix or text, and lists several matches instead of guessing', () => {
  const app = sandbox().repo()
  const session = work(claudeSession(app), 'Add a job queue', 'use SQLite for the queue')
  app.baton('capture', session.path)
  const { id } = app.json('decide', 'Deploy on Fridays', '--why', 'it is quiet')
  app.baton('remember', 'Deploy with the blue script')
  app.baton('remember', 'Staging is reset on Mondays')

  const before = app.tip()
  expect(app.tryBaton('forget', 'deploy')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(`2 records[^]*${id}`),
  })
  expect(app.tryBaton('forget', 'no such thing')).toMatchObject({ status: 1 })
  expect(app.tryBaton('forget', '')).toMatchObject({ status: 1 })
  expect(app.tryBaton('forget', id, '--purge')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/cannot reach.*--yes/s),
  })
  expect(app.tip()).toBe(before)

  expect(app.json('forget', id.slice(0, 8))).toMatchObject({ kind: 'decision', id })
  expect(app.json('forget', 'blue', 'script').kind).toBe('memory line')
  expect(app.json('forget', session.id.slice(0, 8)).kind).toBe('session')
  expect(app.baton('forget', id)).toContain('already forgotten')
  app.tryBaton('capture', session.reply('One more thing is done.').path)
  expect(app.json('list')).toEqual([])
  expect(atTip(app)).not.toMatch(/Deploy|job queue/)
  expect(atTip(app)).toContain('Staging is reset')

  expect(reachable(app)).toContain('Deploy on Fridays')
  purge(app, 'on Fridays')
  expect(reachable(app)).not.toMatch(/Fridays|it is quiet/)
})

test('an inferred decision goes from its session and from links, and stays gone', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  const session = work(claudeSession(alice), 'Add a job queue', 'use ZebraDB for the queue')
  alice.baton('capture', session.path)
  alice.baton('sync')
  const [{ name }] = alice.json('list')
  const { id, text } = JSON.parse(alice.tryBaton('forget', 'ZebraDB', '--purge', '--json').stdout)
  const decisions = [
    { id, text, inferred: true },
    { id: 'other', text: 'Keep this decision' },
  ]
  const link = {
    id: 'link1',
    type: 'commit.linked',
    clock: 9,
    time: '2026-01-01T00:00:00Z',
    author: 'A',
    session: name,
    data: { decisions },
  }
  editByHand(origin, { 'audit/days/2026/01/01/0123456789ab.jsonl': `${JSON.stringify(link)}\n` })

  expect(alice.json('forget', id).kind).toBe('inferred decision')
  alice.baton('capture', session.prompt('Now add retries').edit('src/retry.js').path)
  alice.baton('sync')
  expect(atTip(alice)).not.toContain('ZebraDB')
  expect(atTip(alice)).toMatch(/(?=.*Keep this decision)(?=.*retry\.js)/s)
  purge(alice, id)
  for (const place of [alice, origin]) expect(reachable(place)).not.toContain('ZebraDB')
})

test('a purge reaches messages, rendered files, quotes, notes and reflogs, and keeps the rest of the history', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  alice.git('config', 'core.logAllRefUpdates', 'always')
  alice.baton('remember', 'An early line')
  const early = alice.tip()
  const secret = `Route the "zébra" traffic through the side door ${'and then some more '.repeat(5)}for now`
  const { id } = alice.json('decide', secret, '--why', 'the okapi said so')
  alice.baton('decide', 'Keep the front door', '--why', 'it works')
  alice.baton('diary', `Told Bob: ${secret}. He agreed`)
  alice.git('notes', '--ref=baton', 'add', '-m', secret)
  alice.baton('sync')
  const bob = join('Bob')
  bob.baton('list')
  bob.git('notes', '--ref=baton', 'add', '-m', secret)

  expect(purge(alice, id)).toContain('here and on origin')
  bob.git('fetch', '-q')
  bob.baton('list')
  for (const place of [alice, bob, origin]) {
    expect(reachable(place)).not.toMatch(/zébra|okapi/)
    place.git('fsck', '--strict')
  }
  expect(atTip(bob)).toContain('Told Bob: [purged]. He agreed')
  expect(bob.git('log', '--format=%s', MEMORY)).toContain('decision: Keep the front door')
  expect(bob.git('rev-list', MEMORY)).toContain(early)
})

test('a session that quotes a purged line loses the quote, also when it is captured again', () => {
  const app = sandbox().repo()
  app.baton('remember', 'the zebra door code is in the wiki')
  const session = work(claudeSession(app), 'Note that the zebra door code is in the wiki', 'use SQLite for the queue')
  app.baton('capture', session.path)
  purge(app, 'the zebra door code is in the wiki')
  app.baton('capture', session.edit('src/more.js').path)
  expect(reachable(app)).not.toContain('zebra')
  expect(app.baton('recover')).toMatch(/SQLite.*more\.js/s)
})

test('a record that was never pushed is purged without being sent, and without force', () => {
  const { origin, join } = team()
  origin.git('config', 'receive.denyNonFastForwards', 'true')
  const [alice, bob] = [join('Alice', { share: false }), join('Bob')]
  bob.baton('remember', 'From Bob')
  bob.baton('sync')
  alice.baton('remember', 'zebra')
  purge(alice, 'zebra')
  alice.git('config', 'baton.remote', 'origin')
  alice.baton('sync')
  alice.baton('remember', 'okapi')
  purge(alice, 'okapi')
  bob.baton('sync')
  expect(origin.allObjects()).not.toMatch(/zebra|okapi/)
  expect(bob.tip()).toBe(alice.tip())
})

test('where force is refused the record is hidden, sharing goes on, and only a new purge forces', () => {
  const { origin, join } = team()
  const [alice, bob] = [join('Alice'), join('Bob')]
  const { id } = alice.json('remember', 'The zebra line')
  alice.baton('sync')
  origin.git('config', 'receive.denyNonFastForwards', 'true')
  expect(alice.tryBaton('forget', id, '--purge', '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('forced push'),
  })
  origin.git('config', 'receive.denyNonFastForwards', 'false')

  alice.baton('remember', 'A later line')
  expect(alice.json('sync').unpurged).toEqual([id])
  expect(alice.tryBaton('doctor').stdout).toContain('still holds what was purged')
  bob.baton('sync')
  expect(atTip(bob)).toContain('A later line')
  expect(atTip(bob)).not.toContain('zebra')
  expect(reachable(origin)).toContain('zebra')

  purge(alice, id)
  bob.baton('sync')
  for (const place of [alice, bob, origin]) expect(reachable(place)).not.toContain('zebra')
})

test('two clones purge different things offline, and their next syncs finish both', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  for (const line of ['The zebra line', 'The okapi line', 'The kept line']) alice.baton('remember', line)
  alice.baton('sync')
  const bob = join('Bob')
  fs.renameSync(origin.dir, `${origin.dir}.gone`)
  expect(alice.tryBaton('forget', 'zebra', '--purge', '--yes').stdout).toContain('not yet on origin')
  expect(bob.tryBaton('forget', 'okapi', '--purge', '--yes').status).toBe(1)
  fs.renameSync(`${origin.dir}.gone`, origin.dir)

  for (const place of [alice, bob, alice]) place.baton('sync')
  for (const place of [alice, bob, origin]) expect(reachable(place)).not.toMatch(/zebra|okapi/)
  expect([treeOf(alice), treeOf(bob)]).toEqual(Array(2).fill(treeOf(origin, BRANCH)))
  expect(atTip(bob)).toContain('The kept line')
})

test.each(['fast-import', 'update-ref -d refs/notes', '--force-with-lease'])(
  'a purge killed at %s is finished by the next sync',
  (step) => {
    const { box, origin, join } = team()
    const alice = join('Alice')
    for (const line of ['The zebra line', 'The kept line']) alice.baton('remember', line)
    alice.git('notes', '--ref=baton', 'add', '-m', 'The zebra line')
    alice.baton('sync')
    script(alice, '../killer/git', `case "$*" in *'${step}'*) kill -9 $PPID; exit 1;; esac\nexec ${box.bin}/git "$@"`)
    const doomed = alice.with({ PATH: `${box.root}/killer:${alice.env.PATH}` })
    expect(doomed.run(process.execPath, [CLI, 'forget', 'zebra', '--purge', '--yes']).signal).toBe('SIGKILL')

    alice.baton('sync')
    for (const place of [alice, origin]) expect(reachable(place)).not.toContain('zebra')
    expect(origin.git('show', `${BRANCH}:MEMORY.md`)).toContain('The kept line')
    alice.git('fsck', '--strict')
  },
)

test('a shallow copy of the memory refuses to purge', () => {
  const { join } = team()
  const alice = join('Alice')
  for (const line of ['The zebra line', 'The kept line']) alice.baton('remember', line)
  alice.baton('sync')
  const bob = join('Bob', { flags: ['--depth=1', '--no-single-branch'] })
  expect(bob.tryBaton('forget', 'zebra', '--purge', '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--unshallow'),
  })
  expect(bob.baton('sync')).toContain('up to date')
})
