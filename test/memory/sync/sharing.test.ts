import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../../support/claude-session.ts'
import { CLI, MEMORY } from '../../support/sandbox.ts'
import { BRANCH, reachable, script, team, treeOf, work } from '../../support/team.ts'

const init = (place, ...flags) => place.baton('init', '--agent', 'claude-code', ...flags)
const SIGNER =
  'cat >/dev/null; printf "\\n[GNUPG:] SIG_CREATED \\n" >&2; printf -- "-----BEGIN PGP SIGNATURE-----\\nx\\n"'
const refsOf = (remote) => remote.git('for-each-ref', '--format=%(refname)').split('\n').filter(Boolean)

test('transcripts are not pushed by default, and tool output never is', async () => {
  const { origin, join } = team()
  const alice = join('Alice', { share: false })
  init(alice)
  const session = work(claudeSession(alice), 'Add a job queue', 'use SQLite for the queue')
  session.bash('cat notes.txt', 'MARKER-IN-TOOL-OUTPUT').commit('Add the queue')
  await session.end()
  alice.git('push', '-q')
  alice.git('push', '-q', '--all')
  expect(alice.baton('sync')).toContain('Nothing is pushed')
  expect(refsOf(origin)).toEqual(['refs/heads/main'])

  init(alice, '--share')
  alice.commit('More', { 'more.js': '1\n' })
  await alice.settle()
  alice.git('push', '-q', '--all', '--atomic')
  expect(refsOf(origin)).toEqual([BRANCH, 'refs/heads/main'])
  expect(reachable(origin)).toContain('SQLite')
  await alice.settle()
  for (const place of [alice, origin]) expect(place.allObjects()).not.toContain('MARKER-IN-TOOL-OUTPUT')
})

test('data never goes to origin when a private remote is set, whatever becomes of that remote', async () => {
  const { box, origin, join } = team()
  const vault = box.bare('vault.git')
  const alice = join('Alice', { share: false })
  alice.git('remote', 'add', 'vault', vault.dir)
  init(alice, '--share', 'vault')
  alice.baton('remember', 'A private line')

  const hook = vault.path('hooks/pre-receive')
  const mishaps = [
    () => script(vault, hook, 'exit 1'),
    () => alice.git('config', 'remote.vault.url', `${vault.dir}.gone`),
    () => alice.git('config', '--remove-section', 'remote.vault'),
  ]
  for (const mishap of mishaps) {
    mishap()
    const commit = alice.commit('Work')
    expect(alice.run('git', ['push', '-q'])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/queued.*vault/),
    })
    expect(origin.git('rev-parse', 'main')).toBe(commit)
  }
  fs.rmSync(hook)
  alice.git('remote', 'add', 'vault', vault.dir)
  alice.commit('Work')
  alice.git('push', '-q')
  await alice.settle()
  expect(refsOf(vault)).toEqual([BRANCH])
  expect(origin.allObjects()).not.toContain('A private line')
  expect(vault.allObjects()).not.toContain('start()')
})

test("a second clone's push wipes nothing: five clones with unrelated roots push at once and converge", async () => {
  const { origin, join } = team()
  const people = ['Alice', 'Bob', 'Carol', 'Dan', 'Erin']
  const clones = people.map((person) => join(person, { share: false }))
  const everyone = (program, args) => Promise.all(clones.map((place, at) => place.start(program, args(at)).done))
  await everyone(process.execPath, () => [CLI, 'init', '--agent', 'claude-code', '--share'])
  await everyone(process.execPath, (at) => [CLI, 'decide', `The choice of ${people[at]}`, '--why', 'it works'])
  for (const place of clones.slice(0, 2)) {
    const session = work(claudeSession(place), 'Review the start-up', 'keep one entry point')
    place.baton('capture', session.path)
    place.baton('link', 'HEAD', session.id)
  }
  for (const place of clones.slice(2)) place.commit('Work')

  const pushes = await everyone('git', (at) => ['push', '-q', 'origin', `HEAD:refs/heads/work-${at}`])
  for (const place of clones) await place.settle()
  // A push that ran out of time leaves its memory queued.
  const syncs = await everyone(process.execPath, () => [CLI, 'sync'])
  await everyone(process.execPath, () => [CLI, 'sync'])
  expect([...pushes, ...syncs].map(({ status }) => status)).toEqual(Array(10).fill(0))
  expect(clones.map((place) => treeOf(place))).toEqual(Array(5).fill(treeOf(origin, BRANCH)))
  const types = clones[4].events().map(({ type }) => type)
  expect(types.filter((type) => type === 'decision.recorded')).toHaveLength(5)
  expect(clones[4].git('notes', '--ref=baton', 'show', 'origin/main')).toMatch(/(?=.*Alice)(?=.*Bob)/s)
})

test('Vercel is told not to build the branch, and every commit is signed: writes, merges and a purge', () => {
  const { box, origin, join } = team()
  const [alice, bob] = [join('Alice'), join('Bob')]
  const program = script(alice, '../signer', SIGNER)
  for (const place of [alice, bob]) {
    place.git('config', 'commit.gpgsign', 'true')
    place.git('config', 'gpg.program', program)
  }
  alice.baton('remember', 'The zebra line')
  alice.baton('remember', 'From Alice')
  bob.baton('remember', 'From Bob')
  for (const place of [alice, bob]) place.baton('sync')
  bob.baton('forget', 'zebra', '--purge', '--yes')

  for (const root of origin.git('rev-list', '--max-parents=0', BRANCH).split('\n')) {
    expect(JSON.parse(origin.git('show', `${root}:vercel.json`)).git.deploymentEnabled).toBe(false)
  }
  const commits = origin.git('rev-list', BRANCH).split('\n')
  expect(commits).toHaveLength(5)
  for (const commit of commits) expect(origin.git('cat-file', 'commit', commit)).toContain('\ngpgsig ')
  expect(origin.git('log', '--format=%an %s', BRANCH)).toContain('Alice memory: From Alice')

  // With a signer that waits, a merge cannot be committed, but a hook shows both sides and does not call it.
  alice.baton('remember', 'Not yet shared')
  alice.git('fetch', '-q')
  script(
    alice,
    '../signer',
    `echo $PPID >>${box.root}/asked; while [ -d ${box.root} ] && [ ! -e ${box.root}/go ]; do sleep 0.1; done; ${SIGNER}`,
  )
  const before = alice.tip()
  expect(claudeSession(alice).start()).toMatch(/(?=.*Not yet shared)(?=.*From Bob)/s)
  expect(alice.tip()).toBe(before)
  alice.write('../go', '')
  return alice.settle()
})

test('a signer that prompts hangs no commit and no push: the job stays queued, and reads show the session', async () => {
  const { box, origin, join } = team()
  const alice = join('Alice')
  init(alice)
  const waits = `while [ -d ${box.root} ] && [ ! -e ${box.root}/go ]; do sleep 0.1; done; ${SIGNER}`
  alice.git('config', 'gpg.program', script(alice, '../signer', waits))
  alice.git('config', 'commit.gpgsign', 'true')
  const session = work(claudeSession(alice), 'Add a job queue', 'use SQLite for the queue')
  alice.git('add', '-A')
  session.shell.git('commit', '--no-gpg-sign', '-qm', 'Add the queue')
  expect(alice.run('git', ['push', '-q'])).toMatchObject({ status: 0, stderr: expect.stringContaining('still queued') })
  expect(refsOf(origin)).toEqual(['refs/heads/main'])
  expect(alice.baton('show', session.id)).toContain('SQLite')

  alice.write('../go', '')
  await alice.settle()
  alice.git('push', '-q')
  expect(origin.git('cat-file', 'commit', BRANCH)).toContain('\ngpgsig ')
  await alice.settle()
})

test('a deleted session does not come back from an offline clone or from its transcript', async () => {
  const { origin, join } = team()
  const [alice, bob] = [join('Alice', { share: false }), join('Bob', { share: false })]
  for (const place of [alice, bob]) init(place, '--share')
  alice.baton('remember', 'An unrelated line')
  const session = work(claudeSession(alice), 'Migrate the ZEBRA-MARKER customers', 'use ZEBRA-MARKER tables')
  session.commit('Migrate')
  await session.end()
  alice.git('push', '-q')
  bob.git('pull', '-q')
  await bob.settle()
  bob.baton('sync')
  expect(bob.git('notes', '--ref=baton', 'show', 'HEAD')).toContain('ZEBRA-MARKER')

  const offline = work(claudeSession(bob), 'Add a job queue', 'use SQLite for the queue')
  offline.commit('Add the queue')
  await offline.end()
  alice.baton('forget', session.id, '--purge', '--yes')
  bob.git('push', '-q')
  await bob.settle()
  bob.baton('sync')
  await session.prompt('Also migrate the ZEBRA-MARKER invoices').edit('invoices.js').end()
  alice.tryBaton('capture', session.path)
  alice.baton('sync')

  for (const place of [alice, bob, origin]) expect(reachable(place)).not.toContain('ZEBRA-MARKER')
  for (const place of [alice, bob]) expect(place.run('grep', ['-rl', 'ZEBRA-MARKER', place.state()]).stdout).toBe('')
  expect(alice.json('list').map(({ id }) => id)).toEqual([offline.id])
  expect(alice.storedText('MEMORY.md')).toContain('An unrelated line')
  expect(bob.git('notes', '--ref=baton', 'show', 'HEAD')).toContain('SQLite')
})

function userState(place) {
  const files = ['config', 'index', 'HEAD', 'shallow', 'FETCH_HEAD', 'info/sparse-checkout'].map(
    (name) => `.git/${name}`,
  )
  const refs = refsOf(place).filter((ref) => !/baton/.test(ref))
  return {
    files: [...files, 'README.md', 'draft.txt'].map((path) => place.exists(path) && fs.readFileSync(place.path(path))),
    refs: refs.map((ref) => `${ref} ${place.git('rev-parse', ref)}`),
    folder: fs.readdirSync(place.dir),
    stash: place.git('stash', 'list'),
    worktrees: place.git('worktree', 'list', '--porcelain'),
  }
}

test.each([
  ['full', []],
  ['shallow', ['--depth=1']],
  ['single-branch', ['--single-branch']],
  ['blobless', ['--filter=blob:none']],
])('sync does not make the repository sparse or shallow, or change it at all: a %s clone', async (kind, flags) => {
  const { origin, join } = team()
  const alice = join('Alice')
  alice.baton('remember', 'From Alice')
  alice.baton('sync')
  const bob = join('Bob', { flags })
  origin.git('tag', 'of-the-memory', BRANCH)
  bob.write('README.md', 'stashed\n')
  bob.git('stash', '-q')
  bob.write('draft.txt', 'staged\n')
  bob.git('add', 'draft.txt')
  bob.write('README.md', 'unstaged\n')
  const before = userState(bob)

  for (const command of kind === 'full'
    ? []
    : ['list', 'recover', 'brief', 'status', 'log', 'why HEAD', 'search Alice', 'show calm']) {
    const { stdout, stderr } = bob.tryBaton(...command.split(' '))
    expect(stdout + stderr).toMatch(new RegExp(`not fetched.*${kind}`))
  }
  for (const command of [['remember', 'The zebra line'], ['sync'], ['forget', 'zebra', '--purge', '--yes']]) {
    bob.baton(...command)
    expect(userState(bob)).toEqual(before)
  }
  expect(bob.baton('brief')).toMatch(/^Baton memory.*From Alice/s)
  expect(bob.git('rev-list', '--objects', '--missing=print', MEMORY)).not.toContain('?')
  expect(bob.tip()).toBe(origin.git('rev-parse', BRANCH))

  init(bob)
  const session = work(claudeSession(bob), 'Add a job queue', 'use SQLite for the queue')
  // With this mark the hook starts no worker, so every memory write comes after the state is taken.
  const waking = bob.write(bob.state('waking'), String(process.pid))
  session.shell.git('commit', '-qm', 'Add the draft')
  const committed = { ...userState(bob), refs: undefined }
  fs.rmSync(waking)
  bob.git('push', '-q')
  await bob.settle()
  expect({ ...userState(bob), refs: undefined }).toEqual(committed)
  expect(reachable(origin)).toContain('SQLite')
})
