import { expect, test } from 'vitest'
import { claudeSession } from '../../support/claude-session.ts'
import { MEMORY, sandbox } from '../../support/sandbox.ts'
import { BRANCH, editByHand, reachable, team } from '../../support/team.ts'

const RETRY = 'We will use a retry limit of 3 because the gateway bans bursts.'
const atTip = (place) => place.run('git', ['grep', '-h', '', MEMORY]).stdout
const purge = (place, what) => place.json('forget', what, '--purge', '--yes')

test("a phrase takes only the item that holds it, also from a teammate's session", () => {
  const { join } = team()
  const bob = join('Bob')
  const session = claudeSession(bob).prompt('Add a cache to the price lookup').edit('cache.js')
  session.reply(`I tried an in-memory Map but it did not work across workers.\n\n${RETRY}`).commit('Add a cache')
  bob.baton('capture', session.path)
  const [{ name }] = bob.json('list')
  const [word] = name.split('-')
  bob.baton('sync')
  const alice = join('Alice')

  expect(alice.json('forget', 'in-memory Map').kind).toBe('dead end')
  expect(alice.tryBaton('forget', word)).toMatchObject({ status: 1, stdout: expect.stringMatching(/session.*--yes/s) })
  alice.baton('sync')
  bob.baton('sync')
  bob.baton('capture', session.prompt('Now add metrics').edit('metrics.js').path)
  expect(atTip(bob)).not.toContain('in-memory Map')
  expect(bob.baton('why', 'HEAD')).toContain('retry limit of 3')

  const goal = bob.json('show', name).items.find(({ section }) => section === 'Goal')
  expect(bob.json('forget', goal.id).kind).toBe('goal')
  expect(atTip(bob)).not.toContain('price lookup')
  expect(bob.baton('show', name)).toMatch(/retry limit.*metrics\.js/s)
})

test('a purged decision stays gone when a later turn rewords it, and when an older release stores it again', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  const session = claudeSession(alice).prompt('Add retries to the payment client').edit('pay.js').reply(RETRY)
  alice.baton('capture', session.path)
  const [{ id }] = alice.json('log')
  purge(alice, id)
  alice.baton('capture', session.prompt('Make it five').edit('pay.js').reply('Raised the retry limit to 5.').path)
  alice.baton('sync')
  expect(reachable(alice)).not.toContain('bans bursts')

  // An older release writes no places, and knows only the wording that was forgotten.
  const [path] = alice.stored('sessions')
  const revived = `${alice
    .storedText(path)
    .replace(/^places: .*\n/m, '')
    .replace(/^records: /m, '$&9')}

## Decisions
- ${RETRY} Later: Raised the retry limit to 5. <!-- t1 agent r40 -->
`
  editByHand(origin, { [path]: revived })
  const { stderr } = alice.tryBaton('sync')
  expect(stderr).toContain('older Baton stored forgotten text again')
  expect(atTip(alice)).not.toContain('bans bursts')
  expect(reachable(origin)).toContain('bans bursts')
  purge(alice, /--purge (\S+)/.exec(stderr)[1])
  for (const place of [alice, origin]) expect(reachable(place)).not.toContain('bans bursts')
})

test('a purge finds words that only the history has, and keeps them out of later captures', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  const session = claudeSession(alice).prompt('Build the signup form').edit('signup.js')
  alice.baton('capture', session.reply('Next: test the signup as Gwendolyn.').path)
  alice.baton('sync')
  alice.baton('capture', session.prompt('Go on').edit('signup.test.js').reply('I tested the signup.').path)
  alice.baton('sync')
  expect(atTip(alice)).not.toContain('Gwendolyn')
  expect(alice.tryBaton('forget', 'Gwendolyn').stderr).toContain('With --purge, the history is searched too')

  session.prompt('From now on always sign in as Gwendolyn for the demos').edit('demo.js').commit('Add a demo')
  expect(purge(alice, 'gwendolyn')).toMatchObject({ kind: 'next step', purgedOnRemote: true })
  alice.baton('capture', session.path)
  alice.baton('sync')
  for (const place of [alice, origin]) expect(reachable(place)).not.toContain('Gwendolyn')
  expect(alice.baton('recover')).toContain('demo.js')
})

test('events of unknown types, other files and commit messages are purged too, after a preview', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  alice.baton('remember', 'A kept line')
  alice.baton('sync')
  const event = (id, type, data) =>
    `${JSON.stringify({ id, type, clock: 9, time: '2026-01-01T00:00:00Z', author: 'A', data })}\n`
  editByHand(origin, {
    'audit/future/0123456789ab.jsonl': [
      event('e1', 'future.rule', { text: 'Ask Zebulon first' }),
      event('e2', 'future.unlinked', { target: 'e0', details: { reasons: ['kept reason', 'Zebulon said so'] } }),
      'half a line about Zebulon\n',
    ].join(''),
    'notes/é.txt': 'kept first\nCall Zebulon\nkept last\n',
  })
  const message = ['-m', 'Tidy up for Zebulon', '-p', BRANCH, `${BRANCH}^{tree}`]
  origin.git('update-ref', BRANCH, origin.git('commit-tree', ...message))
  alice.baton('sync')

  const before = alice.tip()
  expect(alice.tryBaton('forget', 'Zebulon', '--purge').stdout).toMatch(/purges 5 records.*--yes/s)
  expect(alice.tip()).toBe(before)
  purge(alice, 'Zebulon')
  for (const place of [alice, origin]) expect(reachable(place)).not.toContain('Zebulon')
  expect(alice.storedText('notes/é.txt')).toBe('kept first\n[purged]\nkept last')
  expect(alice.events().find(({ id }) => id === 'e2').data.details.reasons).toEqual(['kept reason', '[purged]'])
})

test('a workflow goes on after a purge of its name and an artifact, also in a clone that worked on it offline', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  const { intent } = alice.json('flow', 'start', 'Export for Zebulon', '--scope', 'task')
  const artifact = (id) => `.baton/work/${id}/inception/requirements-analysis/requirements.md`
  alice.write(artifact(intent), '# Needs\nZebulon wants CSV.\nTotals in cents.\n')
  alice.baton('flow', 'done')
  alice.baton('sync')
  const bob = join('Bob')
  bob.baton('flow', 'resume', intent)
  bob.write(artifact(intent), '# Needs\nZebulon wants CSV.\nTotals in cents.\nDates in UTC.\n')
  bob.baton('flow', 'note', '--kind', 'tradeoff', 'Written offline')

  purge(alice, 'Zebulon')
  for (const place of [bob, alice]) expect(place.tryBaton('sync').stderr).toBe('')
  const renamed = intent.replace('export-for-zebulon', 'purged')
  for (const place of [alice, bob, origin]) expect(reachable(place)).not.toMatch(/zebulon/i)
  expect(bob.read(artifact(renamed))).toBe('# Needs\n[purged]\nTotals in cents.\nDates in UTC.\n')
  expect(bob.stored().filter((path) => path.includes('conflict'))).toEqual([])
  expect(alice.tryBaton('flow', 'approve')).toMatchObject({ status: 0, stderr: '' })
  expect(alice.baton('flow', 'replay')).toContain('Written offline')

  expect(alice.tryBaton('forget', renamed).stdout).toMatch(/This forgets workflow.*--yes/s)
  purge(alice, renamed)
  expect(reachable(origin)).not.toMatch(/Totals in cents|Written offline/)
  expect(alice.exists(`.baton/work/${renamed}`)).toBe(false)
})

test('a workflow note and a handover go by their ids', () => {
  const app = sandbox().repo()
  app.baton('flow', 'start', 'Export invoices', '--scope', 'task')
  const { id } = app.json('flow', 'note', '--kind', 'tradeoff', 'Zebulon')
  app.write('draft.txt', 'unfinished\n')
  const { name } = app.json('handover', 'Okapi', '--yes')
  for (const each of [id, name]) app.baton('forget', each)
  expect(atTip(app)).not.toMatch(/Zebulon|Okapi/)
  for (const each of [id, name]) purge(app, each)
  expect(reachable(app)).not.toMatch(/Zebulon|Okapi|unfinished/)
})

test('a purge reaches words that are only in a transcript so far, and names a personal rule that has them', async () => {
  const repo = sandbox().repo()
  const session = claudeSession(repo).prompt('Look at the Tarragon account please')
  const { id } = [repo.json('rules', 'add', 'Never bill Tarragon', '--here')].flat()[0]
  const { status, stderr } = repo.tryBaton('forget', 'Tarragon', '--purge', '--yes')
  expect([status, stderr]).toEqual([0, expect.stringContaining(`baton rules dismiss ${id}`)])
  await session.edit('bill.js').reply('We will use SQLite instead of Redis because it needs no server.').end()
  expect(repo.allObjects()).toContain('SQLite')
  expect(repo.allObjects()).not.toContain('Tarragon')
})
