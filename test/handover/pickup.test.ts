import fs from 'node:fs'
import { expect, test } from 'vitest'
import { CLI, MEMORY } from '../support/sandbox.ts'
import { alicesTeam } from '../support/team.ts'
import { handoverRefs, MIXED_BASE, mixedWork, stateOf } from './work.ts'

test('local work in the way changes nothing, and other local work stays', () => {
  const { origin, alice, join } = alicesTeam()
  alice.git('switch', '-qc', 'work')
  for (const path of ['a.txt', 'new.txt', 'docs/guide.md', 'out']) alice.write(path, 'theirs\n')
  const { ref, snapshot } = alice.json('handover', '--yes')
  const bob = join()
  bob.write('.git/info/exclude', 'new.txt\n')
  fs.mkdirSync(bob.path('../outside'))
  const obstacles = [
    ['a.txt', () => bob.write('a.txt', 'mine\n')],
    ['a.txt', () => fs.rmSync(bob.path('a.txt'))],
    ['a.txt', () => [bob.write('a.txt', 'mine\n'), bob.git('add', 'a.txt'), bob.write('a.txt', 'a\n')]],
    ['new.txt', () => bob.write('new.txt', 'ignored\n')],
    ['out/build.log', () => bob.write('out/build.log', 'ignored\n')],
    ['docs', () => fs.symlinkSync('../outside', bob.path('docs'))],
  ]
  for (const [path, obstruct] of obstacles) {
    obstruct()
    const before = stateOf(bob)
    expect(bob.tryBaton('pickup')).toMatchObject({ status: 1, stderr: expect.stringContaining(`in:\n  ${path}\n`) })
    expect([stateOf(bob), bob.git('branch', '--list', 'work')]).toEqual([before, ''])
    bob.git('reset', '-q', '--hard')
    bob.git('clean', '-qfdx')
  }
  expect(origin.git('rev-parse', ref)).toBe(snapshot)

  bob.write('.git/info/exclude', '')
  bob.write('b.txt', 'mine\n')
  bob.git('add', 'b.txt')
  bob.write('docs/mine.md', 'mine\n')
  bob.baton('pickup')
  expect(bob.git('status', '--short', '-uall').split('\n')).toEqual([
    ...[' M a.txt', 'M  b.txt', '?? docs/guide.md', '?? docs/mine.md', '?? new.txt', '?? out'],
  ])
})

test('edits are carried onto a branch that moved on, unless they conflict', () => {
  const { alice, join } = alicesTeam()
  alice.write('a.txt', 'theirs\n')
  alice.baton('handover', '--yes')
  const bob = join()
  bob.commit('Change a', { 'a.txt': 'mine\n' })
  const before = stateOf(bob)
  expect(bob.tryBaton('pickup').stderr).toContain('conflict with newer commits on main')
  expect(stateOf(bob)).toEqual(before)
  const tip = bob.commit('Change b instead', { 'a.txt': 'a\n', 'b.txt': 'mine\n' })
  bob.baton('pickup')
  expect([bob.git('rev-parse', 'HEAD'), bob.git('status', '-s'), bob.read('a.txt')]).toEqual([
    tip,
    ' M a.txt',
    'theirs\n',
  ])
})

test('unpushed commits on both sides are kept, and --branch restores beside them', () => {
  const { alice, join } = alicesTeam()
  alice.commit('Theirs', { 'a.txt': 'theirs\n' })
  alice.baton('handover', '--yes')
  const bob = join()
  const mine = bob.commit('Mine', { 'b.txt': 'mine\n' })
  expect(bob.tryBaton('pickup').stderr).toContain('--branch')
  bob.baton('pickup', '--branch', 'theirs')
  expect(stateOf(bob)).toEqual({ ...stateOf(alice), branch: 'refs/heads/theirs\n' })
  expect(bob.git('rev-parse', 'main')).toBe(mine)
})

test('the work tree that handed over, or another of its clone, can take a local handover', () => {
  const { alice } = alicesTeam(MIXED_BASE)
  alice.git('config', '--unset', 'baton.remote')
  mixedWork(alice)
  const sent = stateOf(alice)
  alice.baton('handover', '--yes')
  expect(alice.json('pickup')).toMatchObject({ restored: true })
  expect([stateOf(alice), handoverRefs(alice)]).toEqual([sent, ''])

  const { name } = alice.json('handover', '--yes')
  alice.git('worktree', 'add', '-q', '../other', 'main')
  expect(alice.at('../other').baton('pickup')).toContain('checked out in another worktree')
  expect(stateOf(alice.at('../other'))).toEqual({ ...sent, branch: `refs/heads/handover-${name}\n` })
  expect(stateOf(alice)).toEqual(sent)
})

test.each([['--depth=1'], ['--filter=blob:none']])('a %s clone that does not share picks up', (flag) => {
  const { origin, alice, join } = alicesTeam(MIXED_BASE)
  origin.git('config', 'uploadpack.allowFilter', 'true')
  mixedWork(alice)
  alice.baton('handover', '--yes')
  const memory = origin.git('rev-parse', 'refs/heads/baton/memory')
  const bob = join('Bob', { flags: [flag], shares: false })
  bob.baton('pickup')
  expect(stateOf(bob)).toEqual(stateOf(alice))
  expect([handoverRefs(origin), origin.git('rev-parse', 'refs/heads/baton/memory')]).toEqual(['', memory])
})

test('of two people who pick up at once, one gets it and the other is left as they were', async () => {
  const { origin, alice, join } = alicesTeam()
  alice.write('a.txt', 'theirs\n')
  alice.baton('handover', '--yes')
  const clones = [join(), join('Carol')]
  const results = await Promise.all(clones.map((clone) => clone.start(process.execPath, [CLI, 'pickup']).done))
  const outcomes = clones.map((clone, at) => `${results[at].status} ${clone.read('a.txt')}`)
  expect(outcomes.sort()).toEqual(['0 theirs\n', '1 a\n'])
  expect(handoverRefs(origin)).toBe('')
})

test.each(['checkout-index', '--refresh', 'symbolic-ref -m', ' :refs/baton/handover/'])(
  'a pickup killed at git %s is finished by running it again',
  (step) => {
    const { box, origin, alice, join } = alicesTeam(MIXED_BASE)
    mixedWork(alice)
    alice.baton('handover', '--yes')
    const bob = join()
    const git = bob.write(
      '../killer/git',
      `#!/bin/sh\ncase "$*" in *'${step}'*) kill -9 $PPID; exit 1;; esac\nexec ${box.bin}/git "$@"\n`,
    )
    fs.chmodSync(git, 0o755)
    expect(bob.with({ PATH: `${bob.path('../killer')}:${bob.env.PATH}` }).tryBaton('pickup').signal).toBe('SIGKILL')
    bob.baton('pickup')
    expect(stateOf(bob)).toEqual(stateOf(alice))
    expect([handoverRefs(origin), bob.exists('.git/index.lock')]).toEqual(['', false])
    expect(bob.events().filter(({ type }) => type === 'handover.taken')).toHaveLength(1)
  },
)

test("a teammate's event can name neither another ref nor an option as its branch", () => {
  const { alice, join } = alicesTeam()
  alice.write('a.txt', 'theirs\n')
  const { name } = alice.json('handover', '--yes')
  const forger = join('Carol')
  forger.git('switch', '-q', '--detach', 'origin/baton/memory')
  const [log] = alice.stored('audit/handovers')
  const event = JSON.parse(alice.git('show', `${MEMORY}:${log}`))
  const badName = { ...event, id: 'other', data: { ...event.data, name: '../../heads/main' } }
  forger.commit('Edit', { [log]: `${JSON.stringify({ ...event, branch: '--force' })}\n${JSON.stringify(badName)}\n` })
  forger.git('push', '-q', 'origin', 'HEAD:refs/heads/baton/memory')

  const bob = join()
  expect(bob.tryBaton('pickup')).toMatchObject({ status: 0, stderr: expect.stringContaining('Skipped event other') })
  expect([bob.git('branch', '--show-current'), bob.read('a.txt')]).toEqual([`handover-${name}`, 'theirs\n'])
})

test('a new submodule arrives as after a checkout, not as deleted', () => {
  const { alice, join } = alicesTeam()
  fs.mkdirSync(alice.path('vendor/lib'), { recursive: true })
  alice.git('update-index', '--add', '--cacheinfo', `160000,${alice.git('rev-parse', 'HEAD')},vendor/lib`)
  alice.baton('handover', '--yes')
  const bob = join()
  bob.baton('pickup')
  expect(bob.git('status', '--short')).toBe('A  vendor/lib')
})
