import fs from 'node:fs'
import { expect, test } from 'vitest'
import { fingerprintOf } from '../../src/conversation/fingerprint.ts'
import { HARNESSES } from '../../src/harness/registry.ts'
import { simulate } from '../harness/simulate.ts'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised, linkedIds, noteOn } from '../support/linked.ts'
import { sandbox, until } from '../support/sandbox.ts'
import { team } from '../support/team.ts'

const code = (name, count = 3) =>
  Array.from({ length: count }, (_, at) => `export const ${name}${at} = make(${at})\n`).join('')
const blamed = (place, file) =>
  place
    .json('blame', file)
    .lines.map(({ session }) => (session ? 'S' : '-'))
    .join('')
const viaOf = (place, commit) => place.json('why', commit).commits[0].sessions.map(({ via }) => via)

test("a stashed edit goes with its own commit, and not with a person's hotfix of that file", async () => {
  const repo = initialised()
  repo.commit('Queue', { 'queue.js': code('old', 1) })
  const session = change(claudeSession(repo), 'queue.js', 'poll the table', code('agent'))
  repo.git('stash')
  repo.git('switch', '-c', 'hotfix')
  const hotfix = repo.commit('Hotfix', { 'queue.js': code('mine', 1) })
  repo.git('switch', 'main')
  repo.git('stash', 'pop')
  repo.git('commit', '-am', 'Poll')
  const own = repo.git('rev-parse', 'HEAD')
  const copy = repo.commit('Repeat a line', { 'queue.js': code('agent') + code('agent', 1) })
  await repo.settle()

  expect(linkedIds(repo, hotfix, own, copy)).toEqual([[], [session.id], []])
  expect(noteOn(repo, own)).toContain('poll the table')
  expect(repo.baton('why', own)).toContain('Evidence  it made 3 of 4 telling changes')
})

test('each part of a partial commit has the turn that wrote it, after a formatter too', async () => {
  const repo = initialised()
  const session = claudeSession(repo).prompt('Please send the receipts by mail')
  session.edit('mail.js', "send(receipt, 'customer', { retries: 3 })\nlog(\n  'the receipt was sent',\n  receipt,\n)\n")
  session.reply('I decided to use Postmark because it has a sandbox.').prompt('Now also archive every receipt')
  session.tool('Edit', { file_path: repo.path('mail.js'), old_string: '', new_string: code('archive', 2) }, 'ok')
  session.reply('I decided to archive in S3 because it is cheap.')
  const formatted = 'send(\n\treceipt,\n\t"customer",\n\t{ retries: 3 },\n);\nlog("the receipt was sent", receipt);\n'
  const first = repo.commit('Mail', { 'mail.js': formatted })
  const second = repo.commit('Archive', { 'mail.js': `${formatted}${code('archive', 2)}// TODO\n` })
  await repo.settle()

  expect([first, second].map((id) => noteOn(repo, id).match(/use Postmark|archive in S3/g))).toEqual([
    ['use Postmark'],
    ['archive in S3'],
  ])
  expect(repo.json('blame', 'mail.js').lines.map(({ turn }) => turn)).toEqual([1, 1, 1, 1, 1, 1, 2, 2, null])
})

test("each agent's lines are its own in a commit that a person makes of all their work", async () => {
  const repo = initialised()
  const written = HARNESSES.map(({ name }, at) => {
    const own = code(`agent${at}x`, 8)
    repo.write(`${name}.js`, own)
    simulate(name, repo).work({ file: `${name}.js`, code: own })
    return name
  })
  repo.git('add', '*.js')
  const commit = repo.commit('All of it', { 'mine.js': code('mine') })
  await repo.settle()

  const [record] = repo.json('trace', `${commit}^!`)
  const agentOf = Object.fromEntries(record.metadata.baton.sessions.map(({ url, agent }) => [url, agent]))
  const files = record.files.map(({ path, conversations: [{ url, ranges }] }) => [path, agentOf[url], ranges])
  expect(files.sort()).toEqual(written.map((name) => [`${name}.js`, name, [{ start_line: 1, end_line: 8 }]]).sort())
})

test('a change through the shell is weak evidence, and gives no line to the session', async () => {
  const repo = initialised()
  claudeSession(repo).prompt('Please rename the limit everywhere').bash('sed -i s/a/b/ queue.js').reply('Renamed.')
  repo.commit('Rename', { 'queue.js': code('renamed') })
  expect([viaOf(repo, 'HEAD'), blamed(repo, 'queue.js')]).toEqual([['shell'], '---'])
})

test('a backfill links by content, marks a follow-up as a guess, and leaves a quick fix alone', () => {
  const repo = sandbox().repo()
  const commitAt = (time, files) => {
    const date = `2026-03-02T${time}:00Z`
    return repo.with({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }).commit(time, files)
  }
  repo.git('switch', '--orphan', 'past')
  const [early, late] = ['09', '10'].map((hour) => claudeSession(repo, { startedAt: `2026-03-02T${hour}:00:00Z` }))
  change(early, 'store.js', 'use Redis', code('store'))
  change(late, 'store.js', 'use SQLite', code('store'))
  const commits = [
    commitAt('10:05', { 'store.js': code('store') }),
    commitAt('10:30', { 'store.js': code('store') + code('more', 6) }),
    commitAt('10:40', { 'store.js': code('store') + code('more', 7) }),
  ]
  initialised(repo).baton('capture', '--all')

  expect(linkedIds(repo, ...commits)).toEqual([[late.id], [late.id], []])
  expect(noteOn(repo, commits[1])).toMatch(/^Session: .*a guess.*$/)
  expect(blamed(repo, 'store.js')).toBe('SSS-------')
  const tip = repo.tip()
  repo.baton('capture', '--all')
  expect(repo.tip()).toBe(tip)
})

test('a squash keeps its links and lines for a teammate, also with a conflict resolved on the forge', async () => {
  const { join } = team()
  const [alice, forge] = [initialised(join('Alice')), join('Forge', { share: false })]
  const sessions = ['clean', 'clash'].map((name) => {
    alice.git('switch', '-c', name, 'main')
    const session = change(claudeSession(alice), `${name}.js`, `call it ${name}`, code(name, 4))
    session.commit('Start')
    alice.commit('By hand', { [`${name}.js`]: code('mine', 1) + code(name, 4) })
    alice.git('push', 'origin', name)
    return session
  })
  await alice.settle()
  for (const { path } of sessions) fs.rmSync(path)
  forge.git('fetch')
  forge.git('merge', '--squash', 'origin/clean')
  forge.commit('Clean (#1)')
  forge.commit('Meanwhile', { 'clash.js': code('theirs', 1) })
  forge.commit('Clash (#2)', { 'clash.js': code('theirs', 1) + code('clash', 3) + code('resolved', 1) })
  forge.git('push', 'origin', 'main', ':clean', ':clash')

  const bob = join('Bob', { share: false })
  expect(blamed(bob, 'clean.js')).toBe('-SSSS')
  alice.git('switch', 'main')
  alice.git('pull')
  await alice.settle()
  alice.baton('sync')
  bob.git('fetch')
  expect(blamed(bob, 'clash.js')).toBe('-SSS-')
  expect(bob.baton('why', 'clash.js:2')).toContain('call it clash')
  const fingerprint = fingerprintOf(code('clash', 1))
  expect(bob.git('log', '-p', 'baton/memory')).not.toMatch(
    new RegExp(`make\\(|${Math.abs(fingerprint)}|${(fingerprint >>> 0).toString(16)}`),
  )
})

test('a branch that is moved with commit-tree has its note after a push, or after doctor --fix', async () => {
  const alice = initialised(team().join('Alice'))
  alice.git('switch', '-c', 'feature')
  const session = change(claudeSession(alice), 'store.js', 'use SQLite', code('store'))
  session.commit('Store')
  alice.git('push', 'origin', 'feature')
  await alice.settle()
  fs.rmSync(session.path)
  alice.git('switch', 'main')
  function restack(date) {
    const tree = alice.git('rev-parse', 'feature^{tree}')
    const moved = alice.with({ GIT_AUTHOR_DATE: date }).git('commit-tree', '-p', 'main', '-m', `Store ${date}`, tree)
    alice.git('update-ref', 'refs/heads/feature', moved)
  }
  restack('2026-01-01T00:00:00Z')
  alice.git('push', '-f', 'origin', 'feature')
  await alice.settle()
  expect(noteOn(alice, 'feature')).toContain('use SQLite')

  restack('2026-01-02T00:00:00Z')
  alice.tryBaton('doctor', '--fix')
  expect(noteOn(alice, 'feature')).toContain('use SQLite')
})

const filterRepo = [process.env.BATON_TEST_TOOLS, '/usr/bin']
  .map((folder) => `${folder}/git-filter-repo`)
  .find((path) => fs.existsSync(path))

test.skipIf(!filterRepo)(
  'links follow git filter-repo, with its map of commits and in a clone without it',
  async () => {
    const repo = initialised()
    const session = change(claudeSession(repo), 'store.js', 'use SQLite', code('store'))
    repo.write('dump.sql', code('secret'))
    session.commit('Store')
    await repo.settle()
    fs.rmSync(session.path)
    const filter = ['--force', '--invert-paths', '--path', 'dump.sql', '--path-rename', 'store.js:lib/store.js']
    repo.with({ BATON_DISABLE: '1' }).must(filterRepo, filter)
    repo.git('clone', '-q', '--no-local', '.', '../other')
    const other = repo.at('../other')
    other.git('fetch', '-q', 'origin', 'refs/baton/memory:refs/baton/memory')

    repo.baton('capture')
    expect([noteOn(repo), viaOf(repo, 'HEAD')]).toEqual([expect.stringContaining('use SQLite'), ['rewrite']])
    for (const place of [repo, other]) expect(blamed(place, 'lib/store.js')).toBe('SSS')
  },
)

test('an unlink holds through a capture, an amend, a squash and a rebase in a clone that had not heard of it', async () => {
  const { join } = team()
  const alice = initialised(join('Alice'))
  alice.git('switch', '-c', 'feature')
  const kept = agentCommit(alice, 'kept.js', 'keep this', code('kept'))
  const session = change(claudeSession(alice), 'store.js', 'use SQLite', code('store'))
  session.commit('Store')
  alice.git('push', 'origin', 'feature')
  const bob = initialised(join('Bob'))

  expect(alice.tryBaton('unlink', kept, session.id).stderr).toMatch(/is not linked to .*\nIt is linked to/)
  expect(alice.tryBaton('link', 'baton/memory~', session.id).stderr).toContain('a commit of the memory')
  expect([1, 2].map(() => alice.json('unlink', 'HEAD', session.id).removed)).toEqual([true, false])
  expect(alice.tryBaton('link', 'HEAD', session.id).stderr).toContain('taken back')
  alice.write('store.js', code('store', 4))
  session.shell.git('commit', '-a', '--amend', '-m', 'Store, reworded')
  alice.git('switch', '-c', 'squashed', 'main')
  alice.git('merge', '--squash', 'feature')
  alice.commit('Both')
  alice.baton('capture', '--all')
  alice.baton('sync')
  expect(alice.git('log', '--branches', '--format=%N').match(/keep this|use SQLite/g)).toEqual([
    'keep this',
    'keep this',
  ])

  bob.git('switch', 'feature')
  bob.git('rebase', '--force-rebase', 'main')
  await bob.settle()
  expect(noteOn(bob)).toContain('use SQLite')
  bob.baton('sync')
  expect([noteOn(bob), blamed(bob, 'store.js'), blamed(bob, 'kept.js')]).toEqual(['', '---', 'SSS'])
})

test('a fetch alone brings the notes, with baton.notesOnFetch', async () => {
  const { join } = team()
  const [alice, bob] = [initialised(join('Alice')), join('Bob')]
  initialised(bob).git('config', 'baton.notesOnFetch', 'true')
  bob.baton('doctor', '--fix')
  alice.git('switch', '-c', 'feature')
  agentCommit(alice, 'store.js', 'use SQLite')
  alice.git('push', 'origin', 'feature')
  bob.git('fetch')
  await until(() => bob.git('log', 'main..origin/feature').includes('use SQLite'), 'the note')
  await Promise.all([alice.settle(), bob.settle()])
})
