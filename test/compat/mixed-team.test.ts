import { expect, test } from 'vitest'
import { noteOn } from '../support/linked.ts'
import { MEMORY } from '../support/sandbox.ts'
import { BRANCH, reachable, team, treeOf } from '../support/team.ts'
import { installRelease } from './installation.ts'
import { PURGED, writeNewRecords } from './new-records.ts'
import { cacheSession } from './story.ts'

const purgedIn = (text) => PURGED.filter((word) => text.includes(word))
const eventIds = (place) => place.events().map(({ id }) => id)

/** Alice runs this build, and Bob the first release. */
function mixedTeam() {
  const { box, origin, join } = team()
  const installation = installRelease(box)
  const [alice, bob] = [join('Alice'), installation.usedIn(join('Bob'))]
  for (const person of [alice, bob]) person.baton('init', '--agent', 'claude-code', '--share', '--yes')
  return { origin, alice, bob, installation, join }
}

function syncAll(...people) {
  for (const person of people) expect(person.tryBaton('sync')).toMatchObject({ status: 0, stderr: '' })
}

/** What Alice's records mean to whoever runs this build. */
const meaningOf = (place, { session, commit, unlinked, intent }) => ({
  items: place.json('show', session).items,
  decisions: place.json('log', '--author', 'alice'),
  rules: place.json('rules', '--all').filter(({ author }) => author === 'Alice'),
  lines: place.json('blame', 'src/retry.js'),
  notes: [commit, unlinked].map((id) => noteOn(place, id)),
  overrides: place.json('flow', 'list', '--branch', 'main').find((row) => row.intent === intent).overrides,
})

test('a teammate on the release syncs both ways with one who writes every new kind of record', async () => {
  const { origin, alice, bob, installation, join } = mixedTeam()
  await cacheSession(bob)
  bob.git('push', '-q')
  await bob.settle()
  alice.git('pull', '-q')
  await alice.settle()
  syncAll(alice)

  // Bob holds what is about to be purged, and has written more on top of it.
  const written = await writeNewRecords(alice, {
    beforePurge() {
      syncAll(bob)
      expect(purgedIn(reachable(bob))).toEqual(PURGED)
      bob.baton('remember', 'Staging is reset every Monday')
      bob.baton('decide', 'Ship on Tuesdays', '--why', 'support is in')
    },
  })
  alice.git('push', '-q')
  await alice.settle()
  const meaning = meaningOf(alice, written)
  const [ofAlice, ofBob] = [eventIds(alice), bob.events().flatMap(({ id, author }) => (author === 'Bob' ? id : []))]

  bob.git('pull', '-q')
  await bob.settle()
  syncAll(bob, alice, bob)
  expect(eventIds(bob)).toEqual(expect.arrayContaining([...ofAlice, ...ofBob]))

  // Bob reads all of it without a warning, and moves a workflow of a scope that his release does not have.
  const { session, intent } = written
  const reads = ['brief', 'list', 'log', 'status', 'search backoff', 'why src/retry.js:1', 'view --out ../page.html']
  for (const command of [
    ...reads,
    `show ${session}`,
    `flow resume ${intent}`,
    'flow status',
    'flow replay',
    'doctor',
  ]) {
    const { status, stdout, stderr } = bob.tryBaton(...command.split(' '))
    expect.soft({ status, stderr, purged: purgedIn(stdout) }, command).toEqual({ status: 0, stderr: '', purged: [] })
  }
  expect(bob.baton('brief')).toMatch(/Refunds take five days[\s\S]*Keep amounts in cents/)
  expect(bob.baton('brief')).not.toMatch(/three days|fax|capitals/)
  expect(bob.baton('log')).toContain('Dead end: Polling the gateway')
  expect(noteOn(bob, written.commit)).toContain(session)
  bob.baton('flow', 'approve')
  alice.baton('diary', 'Written while Bob approved')
  syncAll(alice, bob, alice)

  expect(alice.json('flow', 'status', intent).status).toBe('completed')
  expect(meaningOf(alice, written)).toEqual(meaning)
  expect(alice.baton('brief')).toMatch(/Staging is reset every Monday/)
  expect(alice.baton('log')).toMatch(/Ship on Tuesdays[\s\S]*SQLite/)
  for (const place of [origin, alice, bob]) expect(purgedIn(reachable(place)), place.dir).toEqual([])

  // The two builds render some files differently, which must not make them answer each other for ever.
  const tip = origin.git('rev-parse', BRANCH)
  syncAll(bob, alice)
  expect([alice.tip(), bob.tip(), origin.git('rev-parse', BRANCH)]).toEqual([tip, tip, tip])

  installation.upgrade()
  const carol = join('Carol')
  carol.baton('init', '--agent', 'claude-code')
  for (const person of [bob, carol]) {
    syncAll(person)
    await person.settle()
    expect(meaningOf(person, written), person.dir).toEqual({ ...meaning, rules: expect.anything() })
    expect(treeOf(person)).toBe(treeOf(alice))
  }
})

test("what this build says of the release's session outlasts the release capturing it again", async () => {
  const { origin, alice, bob } = mixedTeam()
  const session = await cacheSession(bob)
  session.reply('We will keep the key in the quokka vault instead of a file because it rotates.')
  await session.end()
  bob.git('push', '-q')
  await bob.settle()
  alice.git('pull', '-q')
  await alice.settle()
  syncAll(alice)

  const { name, items } = alice.json('show', session.id)
  const idOf = (words) => items.find(({ text }) => text.includes(words)).id
  alice.baton('correct', idOf('SQLite'), 'Use SQLite in WAL mode')
  alice.baton('retire', idOf('in-memory Map'))
  alice.baton('unlink', 'HEAD', name)
  alice.baton('forget', idOf('quokka'), '--purge', '--yes')
  syncAll(alice, bob)

  session.prompt('Now add the expiry').reply('We will expire prices after ten minutes because sales are short.')
  await session.end()
  bob.baton('capture', '--all')
  syncAll(bob, alice, bob)

  const shown = alice.json('show', name).items
  expect(shown.map(({ text }) => text)).toEqual(
    expect.arrayContaining(['Use SQLite in WAL mode', expect.stringContaining('expire prices')]),
  )
  expect(shown.find(({ text }) => text.includes('in-memory Map'))).toMatchObject({ retired: { author: 'Alice' } })
  expect(noteOn(alice)).toBe('')
  expect(purgedIn(reachable(origin))).toEqual([])
})

test('what the release forgets and purges goes for this build too, with what was said of it', async () => {
  const { origin, alice, bob } = mixedTeam()
  await cacheSession(alice)
  const [{ name }] = alice.json('list')
  const item = alice.json('show', name).items.find(({ text }) => text.includes('SQLite'))
  alice.baton('correct', item.id, 'Use the narwhal build of SQLite')
  const decision = alice.json('decide', 'Bill the quokka contract yearly', '--why', 'they asked')
  alice.baton('correct', decision.id, 'Bill the quokka contract monthly')
  alice.baton('remember', 'Prices are integer cents')
  syncAll(alice, bob)

  for (const id of [name, decision.id]) bob.baton('forget', id, '--purge', '--yes')
  alice.baton('diary', 'Written before the purge arrived')
  // The release does not know that a correction goes with its item. Alice's sync hides those, and names the purge to repeat.
  const [, repeat] = alice.tryBaton('sync').stderr.match(/history again with: baton (.*)/)
  expect(purgedIn(alice.git('grep', '-h', '', MEMORY))).toEqual([])
  alice.baton(...repeat.split(' '), '--yes')
  syncAll(bob, alice)

  expect([alice.json('list'), alice.json('log')]).toEqual([[], []])
  for (const word of ['narwhal', 'quokka']) expect(alice.json('search', word)).toEqual([])
  expect(alice.baton('show', 'today')).toContain('Written before the purge arrived')
  expect(bob.baton('brief')).toContain('Prices are integer cents')
  for (const place of [origin, alice, bob]) expect(purgedIn(reachable(place)), place.dir).toEqual([])
})

test('a handover passes either way', async () => {
  const { alice, bob } = mixedTeam()
  await cacheSession(alice)
  alice.write('src/expiry.js', 'half of it\n')
  alice.baton('handover', 'Finish the expiry', '--yes')
  expect(bob.baton('pickup')).toMatch(/Finish the expiry[\s\S]*SQLite/)
  expect(bob.read('src/expiry.js')).toBe('half of it\n')

  await cacheSession(bob, 'src/other-cache.js')
  bob.write('src/expiry.js', 'all of it\n')
  bob.baton('handover', 'Review the expiry', '--yes')
  alice.git('clean', '-fdq', 'src')
  expect(alice.baton('pickup')).toContain('Review the expiry')
  expect(alice.read('src/expiry.js')).toBe('all of it\n')
  for (const person of [alice, bob]) await person.settle()
})
