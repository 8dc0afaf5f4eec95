import { spawnSync } from 'node:child_process'
import { tmpdir } from 'node:os'
import { describe, expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { change, initialised } from '../support/linked.ts'
import { READ_ONLY } from '../support/read-only.ts'
import { CLI } from '../support/sandbox.ts'
import { KILLS } from './chance.ts'
import { expectExactlyOnce, guardWork, withoutWorker } from './invariants.ts'

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', '-o', 'size=1m', 'none', tmpdir()]).status === 0

/** Moves .git to a small disk with $1 KB free for one command, and then back, as the command left it. */
const ON_FULL_DISK = `
  free=$1; shift
  mkdir -p ../disk && mount -t tmpfs -o size=2m none ../disk && cp -a .git ../disk/git || exit 99
  head -c "$((free * 1024))" /dev/zero > ../disk/spare
  cat /dev/zero > ../disk/filler 2>/dev/null
  rm ../disk/spare && mount --bind ../disk/git .git || exit 99
  "$@"; status=$?
  umount .git && rm -rf .git && cp -a ../disk/git .git || exit 99
  exit $status`

// A worker would stay behind in the namespace.
const mounted = (place, script, args, input = '') =>
  withoutWorker(place, () => place.run('unshare', ['-rm', 'sh', '-c', script, 'sh', ...args], input))

const BATON = [process.execPath, CLI]
const PAGE_KB = 4

function endedSession(repo) {
  const { id, path } = change(claudeSession(repo), 'cache.ts', 'keep the cache in SQLite')
  return JSON.stringify({ session_id: id, transcript_path: path, cwd: repo.dir, reason: 'other' })
}

async function expectCaughtUp(repo) {
  claudeSession(repo).start()
  await repo.settle()
  expect(repo.stored('sessions')).toHaveLength(1)
}

describe.runIf(canMount)('in a mount namespace (skipped where unshare cannot make one)', () => {
  test('a disk that fills at any point of a write gives a clear error, and the next write finishes it', async () => {
    const repo = initialised()
    repo.baton('remember', 'Before')
    const check = guardWork(repo)
    const refused = []
    const step = KILLS > 100 ? PAGE_KB : 4 * PAGE_KB
    for (let free = 0; ; free += step) {
      const text = `With ${free} KB free`
      const { status, stderr } = mounted(repo, ON_FULL_DISK, [String(free), ...BATON, 'remember', text])
      check()
      if (status === 0) {
        expectExactlyOnce(repo, ['Before', text])
        break
      }
      expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('The disk is full') })
      refused.push({ text, stderr })
    }
    repo.baton('remember', 'After')
    await repo.settle()
    const promised = refused.filter(({ stderr }) => stderr.includes('stays queued')).map(({ text }) => text)
    expect(promised.length).toBeGreaterThan(0)
    expectExactlyOnce(repo, ['Before', ...promised, 'After'])
    check()
  })

  test.each([
    ['a full disk', ON_FULL_DISK, ['0'], /no space left/i],
    ['a read-only .git', READ_ONLY, [], /read-only/i],
  ])('with %s a hook exits 0, reads work, and the next start captures the session', async (_, script, own, cause) => {
    const repo = initialised()
    repo.baton('remember', 'Prices are in cents')
    const payload = endedSession(repo)
    const check = guardWork(repo)
    const run = (args, input = '') => mounted(repo, script, [...own, ...BATON, ...args], input)

    expect(run(['hook', 'claude-code', 'session-end'], payload)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(cause),
    })
    expect(run(['diary', 'Refused'])).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) })
    const told = { status: 0, stdout: expect.stringContaining('Prices are in cents') }
    expect(run(['hook', 'claude-code', 'session-start'], '{"session_id":"next"}')).toMatchObject(told)
    expect(run(['search', 'prices'])).toMatchObject(told)

    await expectCaughtUp(repo)
    expectExactlyOnce(repo, ['Prices are in cents'])
    check()
  })
})
