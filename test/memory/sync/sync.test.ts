import fs from 'node:fs'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { isRunning } from '../../../src/util/lock.ts'
import { claudeSession } from '../../support/claude-session.ts'
import { canMount, runReadOnly } from '../../support/read-only.ts'
import { CLI, MEMORY } from '../../support/sandbox.ts'
import { BRANCH, editByHand, script, team, treeOf, work } from '../../support/team.ts'

const index = (place) => place.storedText('MEMORY.md')

test('two clones with unrelated roots end on one commit, and the synced tip is recorded', () => {
  const { origin, join } = team()
  const [alice, bob] = [join('Alice'), join('Bob')]
  expect(alice.baton('sync')).toContain('no memory yet')
  alice.baton('remember', 'Staging is reset on Mondays')
  bob.baton('decide', 'Use SQLite', '--why', 'one file')
  expect(alice.json('sync')).toMatchObject({ status: 'synced', remote: 'origin', received: 0, sent: 1 })
  expect(bob.json('sync')).toMatchObject({ received: 1, sent: 1 })
  alice.baton('sync')

  expect([alice.tip(), bob.tip()]).toEqual(Array(2).fill(origin.git('rev-parse', BRANCH)))
  expect(fs.readFileSync(alice.state('synced-tip'), 'utf8')).toBe(`${alice.tip()}\n`)
  expect(index(bob)).toContain('Staging is reset')
  expect(alice.storedText(alice.stored('daily')[0])).toContain('Use SQLite')
  expect(alice.baton('sync')).toContain('up to date')
})

test('a dry run says what would come and go, and moves nothing', () => {
  const { origin, join } = team()
  const [alice, bob] = [join('Alice'), join('Bob')]
  alice.baton('remember', 'From Alice')
  alice.baton('sync')
  bob.baton('remember', 'From Bob')
  const before = [bob.tip(), origin.git('for-each-ref')]
  expect(bob.json('sync', '--dry-run')).toMatchObject({
    urls: [`file://${origin.dir}`],
    ref: BRANCH,
    incoming: ['memory: From Alice'],
    outgoing: ['memory: From Bob'],
    files: ['MEMORY.md', expect.stringMatching(/^audit\/memory\//)],
  })
  expect([bob.tip(), origin.git('for-each-ref')]).toEqual(before)
})

test('what git fetch brought is taken in with no network; a hook shows it and moves no ref', async () => {
  const { origin, join } = team()
  const [alice, bob] = [join('Alice'), join('Bob')]
  alice.baton('remember', 'From Alice')
  alice.baton('sync')
  bob.baton('remember', 'From Bob')
  bob.git('fetch', '-q')
  fs.renameSync(origin.dir, `${origin.dir}.gone`)

  const before = bob.tip()
  for (const _ of [1, 2]) bob.tryBaton('doctor')
  expect(bob.tip()).toBe(before)
  expect(bob.git('fsck', '--no-reflogs').match(/dangling commit/g)).toHaveLength(1)
  bob.git('gc', '-q', '--prune=now')
  expect(claudeSession(bob).start()).toMatch(/(?=.*From Alice)(?=.*From Bob)/s)
  await bob.settle()
  bob.baton('list')
  expect(index(bob)).toMatch(/(?=.*From Alice)(?=.*From Bob)/s)
})

test('a remote that was rewound, edited by hand or emptied loses nothing and revives nothing', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  alice.baton('remember', 'Keep this line')
  alice.baton('remember', 'Drop this line')
  const early = alice.tip()
  const [log] = alice.stored('audit/memory')
  const oldLog = `${alice.storedText(log)}\n`
  alice.baton('forget', 'Drop this')
  alice.baton('sync')
  const tree = treeOf(alice)

  const mishaps = [
    () => origin.git('update-ref', BRANCH, early),
    () => editByHand(origin, { [log]: null }),
    () => editByHand(origin, { [log]: oldLog, [alice.stored('forgotten')[0]]: null }),
    () => editByHand(origin, { [log]: oldLog }, { parents: [] }),
    () => origin.git('update-ref', '-d', BRANCH),
  ]
  for (const mishap of mishaps) {
    mishap()
    alice.baton('sync')
    expect([treeOf(alice), treeOf(origin, BRANCH)]).toEqual([tree, tree])
  }
})

test('malformed and oversized records from a teammate are skipped with a warning, and kept', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  const session = work(claudeSession(alice), 'Add a job queue', 'use SQLite for the queue')
  alice.baton('capture', session.path)
  alice.baton('remember', 'A good line')
  alice.baton('sync')
  const [[path], [log]] = [alice.stored('sessions'), alice.stored('audit/memory')]
  const junk = Buffer.from([0xc3, 0x28, 0xff, 0x0a])
  editByHand(origin, {
    [path]: 'overwritten',
    [log]: junk,
    'sessions/2026/01/01/broken.md': '---\nname: [\n---\n',
    'sessions/2026/01/01/huge.md': 'x'.repeat(300_000),
  })
  alice.baton('remember', 'Another good line')
  alice.baton('sync')

  const { stdout, stderr, status } = alice.tryBaton('list')
  expect([status, stdout]).toEqual([0, expect.stringContaining('Add a job queue')])
  expect(stderr).toMatch(/broken\.md/)
  expect(stderr).toMatch(/huge\.md: it is over the limit/)
  expect(index(alice)).toMatch(/A good line.*Another good line/s)
  expect(alice.must('sh', ['-c', `git show ${MEMORY}:${log} | head -c 4 | od -An -tx1`]).trim()).toBe('c3 28 ff 0a')

  alice.baton('remember', 'A line that moves the tip')
  expect(alice.tryBaton('list').stderr).toMatch(/huge\.md: it is over the limit/)
})

test('a newer format is read but not written to', () => {
  const { origin, join } = team()
  const alice = join('Alice')
  alice.baton('remember', 'Shared line')
  alice.baton('sync')
  alice.baton('remember', 'Local line')
  editByHand(origin, { 'baton.yaml': 'format: 2\n' })
  const theirs = origin.git('rev-parse', BRANCH)
  expect(alice.tryBaton('sync')).toMatchObject({ status: 1, stderr: expect.stringContaining('format 2') })
  expect(alice.tryBaton('diary', 'More').stderr).toContain('format 2')
  expect(alice.baton('brief')).toContain('Local line')
  expect(origin.git('rev-parse', BRANCH)).toBe(theirs)
})

test('a remote that rejects, hangs or vanishes leaves the memory queued, with one line', () => {
  const { box, origin, join } = team()
  const alice = join('Alice')
  alice.baton('remember', 'Waiting line')
  const failsWith = (cause, ...flags) => {
    const { status, stdout, stderr } = alice.tryBaton('sync', ...flags)
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
    expect(stderr).toMatch(new RegExp(`^baton: The memory stays queued here: .*${cause}.*\n$`))
  }
  const hook = script(origin, 'hooks/pre-receive', 'printf "\\033[31mPushes are frozen\\n" >&2; exit 1')
  failsWith('refused it \\(Pushes are frozen\\)')
  fs.rmSync(hook)

  alice.git(
    'config',
    'remote.origin.uploadpack',
    script(alice, '../hang', `trap '' TERM; sleep 600 & echo $! >${box.root}/pid; wait`),
  )
  failsWith('did not answer', '--timeout', '1')
  expect(isRunning(Number(alice.read('../pid')))).toBe(false)
  alice.git('config', '--unset', 'remote.origin.uploadpack')

  fs.renameSync(origin.dir, `${origin.dir}.gone`)
  failsWith('could not be reached')
  expect(alice.tryBaton('doctor').stdout).toContain('Unsynced memory: 1 commit not yet on origin')
  fs.renameSync(`${origin.dir}.gone`, origin.dir)
  alice.tryBaton('doctor', '--fix')
  expect(origin.git('rev-parse', BRANCH)).toBe(alice.tip())
})

test('sync fires no hook of the user, and asks for no password', async () => {
  const { box, join } = team()
  const alice = join('Alice')
  const trace = `echo "$0" >>${box.root}/called`
  for (const hook of ['pre-push', 'reference-transaction']) script(alice, `.git/hooks/${hook}`, trace)
  alice.baton('remember', 'Waiting line')
  alice.baton('sync')

  const server = createServer((_, response) => response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end())
  await new Promise((listening) => server.listen(0, '127.0.0.1', () => listening(undefined)))
  onTestFinished(() => void server.close())
  const { port } = Object(server.address())
  const askpass = script(alice, '../askpass', trace)
  alice.git('config', 'remote.origin.url', `http://127.0.0.1:${port}/app.git`)
  alice.git('config', 'core.askPass', askpass)
  const { done } = alice.with({ GIT_ASKPASS: askpass, SSH_ASKPASS: askpass }).start(process.execPath, [CLI, 'sync'])
  expect(await done).toMatchObject({ status: 1, stderr: expect.stringContaining('could not read Username') })
  expect(alice.exists('../called')).toBe(false)
})

test('a lock that a killed fetch left does not stop the next one', () => {
  const { join } = team()
  const [alice, bob] = [join('Alice'), join('Bob')]
  alice.baton('remember', 'From Alice')
  alice.baton('sync')
  fs.utimesSync(bob.write('.git/refs/remotes/origin/baton/memory.lock', ''), 1, 1)
  bob.baton('sync')
  expect(bob.tip()).toBe(alice.tip())
})

test('a ref outside refs/heads carries the memory, and a ref that holds code is refused', () => {
  const { origin, join } = team()
  const [alice, bob] = [join('Alice'), join('Bob')]
  for (const place of [alice, bob]) place.write('.baton.yaml', 'memory:\n  remote_ref: refs/team/memory\n')
  alice.baton('remember', 'Hidden from the forge')
  alice.baton('sync')
  expect(bob.baton('list')).toContain('git does not fetch refs/team/memory')
  bob.baton('sync')
  expect(bob.tip()).toBe(origin.git('rev-parse', 'refs/team/memory'))

  alice.git('switch', '-qc', 'develop')
  alice.commit('Look like a memory', { 'baton.yaml': 'format: 1\n' })
  alice.git('push', '-q', 'origin', 'develop')
  const before = [origin.git('for-each-ref'), bob.git('for-each-ref')]
  for (const place of [alice, bob]) {
    place.write('.baton.yaml', 'memory:\n  remote_ref: refs/heads/develop\n')
    expect(place.tryBaton('sync')).toMatchObject({ status: 1, stderr: expect.stringContaining('holds no code') })
  }
  expect([origin.git('for-each-ref'), bob.git('for-each-ref')]).toEqual(before)
})

test('init offers sharing when the remote has memory, and --share says what goes where', () => {
  const { origin, join } = team()
  const [alice, bob] = [join('Alice', { share: false }), join('Bob', { share: false })]
  const init = (place, ...flags) => place.baton('init', '--agent', 'claude-code', ...flags)
  expect(init(alice)).not.toContain('--share')
  alice.baton('remember', 'From Alice')
  expect(alice.tryBaton('init', '--share', 'orign')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('origin'),
  })
  expect(init(alice, '--share')).toMatch(
    new RegExp(`^Sharing sends .* on origin \\(file://${origin.dir}\\).*1 commit`, 's'),
  )
  expect(origin.git('for-each-ref', BRANCH)).toBe('')
  alice.baton('sync')

  expect(init(bob, '--yes')).toContain('baton init --share')
  expect(bob.tip()).toBe(alice.tip())
  expect(bob.json('status').remote).toBeNull()
  alice.baton('uninstall')
  expect(alice.json('status').remote).toBeNull()
})

test.runIf(canMount)('a fetched memory is read where .git is read-only', () => {
  const { join } = team()
  const alice = join('Alice')
  alice.baton('remember', 'From Alice')
  alice.baton('sync')
  const bob = join('Bob')
  const read = runReadOnly(bob, process.execPath, CLI, 'brief')
  expect(read).toMatchObject({ status: 0, stdout: expect.stringContaining('From Alice') })
  expect([bob.tip(), fs.existsSync(bob.state())]).toEqual([undefined, false])
})
