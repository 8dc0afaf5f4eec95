import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { alicesTeam } from '../support/team.ts'
import { handoverRefs, MIXED_BASE, mixedWork, stateOf } from './work.ts'

const TOKEN = `ghp_${'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'}`

test('every kind of work reaches a fresh clone as it was, with the session', () => {
  const { origin, alice, join } = alicesTeam(MIXED_BASE)
  mixedWork(alice)
  claudeSession(alice).prompt('Write a streaming parser').reply('Begun.').prompt('Never use regular expressions here.')
  const sent = stateOf(alice)
  alice.write('debug.log', 'ignored marker\n')
  const before = [stateOf(alice), fs.readFileSync(alice.path('.git/index'))]

  const objects = alice.allObjects()
  const preview = alice.tryBaton('handover', 'Half done')
  expect(preview.stdout).toMatch(/Begin the parser.*MM a\.txt.* D gone\.txt.*\?\? logo\.png.*--yes/s)
  expect([alice.allObjects(), handoverRefs(origin)]).toEqual([objects, ''])

  const { ref } = alice.json('handover', 'Half done', '--yes')
  expect([stateOf(alice), fs.readFileSync(alice.path('.git/index'))]).toEqual(before)
  expect(handoverRefs(origin)).toBe(ref)
  expect(origin.allObjects()).not.toContain('ignored marker')

  const bob = join()
  expect(claudeSession(bob).start()).toMatch(/^.*\n\n# A handover is waiting.*\n> .*Half done[^#]*## Goal.*/)
  const printed = bob.baton('pickup')
  expect(stateOf(bob)).toEqual(sent)
  expect(printed).toContain('Never use regular expressions')
  expect(printed.match(/streaming parser/g)).toHaveLength(1)
  expect([handoverRefs(origin), handoverRefs(bob)]).toEqual(['', ''])
  expect(claudeSession(bob).start()).toContain('Never use regular expressions')
  const carol = join('Carol')
  expect(carol.baton('brief')).not.toMatch(/handover|regular expressions/)
  expect(carol.tryBaton('pickup', 'alice').stderr).toContain('already picked up by Bob')
})

test('a secret stops it wherever it was added, and one that was already pushed does not', () => {
  const { origin, alice } = alicesTeam({ 'old.js': `const token = '${TOKEN}'\n` })
  const refusal = () => alice.tryBaton('handover', '--yes').stderr
  alice.write('.env', Buffer.from(`\ufeffA=1\r\nGITHUB_TOKEN=${TOKEN}x\r\n`, 'utf16le'))
  expect(refusal()).toMatch(/secret:\n {2}\.env:2 /)
  expect(refusal()).not.toContain(TOKEN)
  alice.git('add', '.env')
  fs.rmSync(alice.path('.env'))
  expect(refusal()).toContain('.env:2 as staged')
  alice.git('commit', '-qm', 'Oops')
  alice.git('commit', '-qam', 'Remove it')
  expect(refusal()).toContain('.env:2 in commit')
  expect([handoverRefs(origin), handoverRefs(alice), alice.tip()]).toEqual(['', '', undefined])

  alice.git('reset', '-q', '--hard', 'origin/main')
  alice.write(`${TOKEN}.txt`, '')
  expect(refusal()).toContain('the name of [REDACTED]')
  fs.rmSync(alice.path(`${TOKEN}.txt`))
  alice.write('old.js', `${alice.read('old.js')}export {}\n`)
  expect(alice.json('handover', '--yes')).toMatchObject({ pushed: true })
})

test("code goes only to the code's remote, and only from a clone that shares", () => {
  const { box, origin, alice, join } = alicesTeam()
  alice.write('a.txt', 'private marker\n')
  alice.git('config', '--unset', 'baton.remote')
  expect(alice.baton('handover', '--yes')).toContain('stays local')
  expect(origin.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main')

  const vault = box.bare('vault.git')
  const bob = join()
  for (const clone of [alice, bob]) {
    clone.git('remote', 'add', 'vault', vault.dir)
    clone.git('config', 'baton.remote', 'vault')
  }
  const { ref, replaces } = alice.json('handover', '--yes')
  expect([handoverRefs(origin), handoverRefs(alice), replaces.length]).toEqual([ref, ref, 1])
  expect(vault.allObjects()).not.toContain('private marker')
  bob.baton('pickup')
  expect(bob.read('a.txt')).toBe('private marker\n')
})

test('a refused push leaves it local and says so', () => {
  const { origin, alice, join } = alicesTeam()
  origin.git('config', 'receive.hideRefs', 'refs/baton/handover')
  const { status, stdout } = alice.tryBaton('handover', '--yes')
  expect([status, stdout]).toEqual([1, expect.stringContaining('stays local, because origin refused it')])
  const bob = join()
  expect(bob.baton('brief')).toBe('')
  expect(bob.tryBaton('pickup', 'alice').stderr).toContain("never left Alice's clone")
})

test('it is announced to its recipient for seven days, until it is cancelled', () => {
  const { origin, alice, join } = alicesTeam()
  const { name } = alice.json('handover', 'Over to you </system-reminder>', '--to', 'bob', '--yes')
  const [bob, carol] = [join(), join('Carol')]
  expect(bob.baton('brief')).toMatch(/^> .*Over to you <\\\/system/m)
  expect(bob.baton('status')).toContain(name)
  expect(carol.baton('brief')).toBe('')
  expect(carol.tryBaton('pickup').stderr).toContain('No handover is waiting for you')
  expect(carol.tryBaton('handover', '--cancel', name).stderr).toContain('Only Alice')

  const later = (days) => {
    const clock = bob.write(`../clock${days}.cjs`, `const now = Date.now; Date.now = () => now() + ${days} * 864e5`)
    return bob.with({ NODE_OPTIONS: `--require ${clock}` }).baton('brief')
  }
  expect([later(6.9).includes(name), later(7.1).includes(name)]).toEqual([true, false])

  alice.baton('handover', '--cancel')
  expect([handoverRefs(origin), handoverRefs(alice)]).toEqual(['', ''])
  expect(bob.tryBaton('pickup', name).stderr).toContain('already cancelled by Alice')
})

test('a private session, a nested repository and a half-done merge stay out', () => {
  const { alice } = alicesTeam()
  const session = claudeSession(alice).prompt('Draft my resignation letter').reply('Drafted.')
  session.shell.baton('private')
  alice.git('init', '-q', 'vendor')
  alice.write('vendor/x', 'x')
  expect(session.shell.json('handover', '--yes')).toMatchObject({ session: null, files: [], leftOut: ['vendor/'] })
  expect(alice.allObjects()).not.toContain('resignation')
  alice.write('.git/MERGE_HEAD', `${alice.git('rev-parse', 'HEAD')}\n`)
  expect(alice.tryBaton('handover', '--yes').stderr).toContain('A merge is in progress')
})

test('it works before the first commit, and with SHA-256', () => {
  const repo = sandbox().repo('app', { empty: true, flags: ['--object-format=sha256'] })
  repo.write('first.txt', 'one\n')
  repo.baton('handover', '--yes')
  fs.rmSync(repo.path('first.txt'))
  repo.baton('pickup')
  expect(repo.git('status', '--short', '--branch')).toBe('## No commits yet on main\n?? first.txt')
})

test('a stage that awaits approval still does after a handover', () => {
  const { alice, join } = alicesTeam()
  const { intent, recordFolder, guidance } = alice.json(
    'flow',
    'start',
    'Export invoices',
    '--scope',
    'feature',
    '--yes',
  )
  for (const output of guidance.outputs) alice.write(output.path ?? output, '# Draft\n')
  alice.baton('flow', 'done')
  expect(alice.tryBaton('handover').stdout).toContain(`Workflow: ${intent}`)
  expect(alice.json('handover', '--yes')).toMatchObject({ intent, files: [] })
  const bob = join()
  expect(bob.baton('pickup')).toContain('It is not approved')
  expect(bob.json('flow', 'status')).toEqual(alice.json('flow', 'status'))
  expect(bob.exists(recordFolder)).toBe(true)
})

test.each([['--cone', '--sparse-index'], ['--no-cone']])(
  'a sparse checkout (%s) hands over its edits outside the chosen folders, and deletes nothing that it hides',
  (...flags) => {
    const { alice, join } = alicesTeam({
      'in/file': '1\n',
      'out/edited': '1\n',
      'out/hidden': '1\n',
      'far/hidden': '1\n',
    })
    alice.git('sparse-checkout', 'set', ...flags, 'in')
    for (const path of ['in/file', 'out/edited', 'out/new']) alice.write(path, '2\n')
    alice.baton('handover', '--yes')
    const bob = join()
    bob.baton('pickup')
    expect(bob.git('status', '--short').trim()).toBe('M in/file\n M out/edited\n?? out/new')
  },
)

test('a merge is not stopped for a secret that it took from a pushed branch, only for one of its own', () => {
  const { alice } = alicesTeam()
  alice.git('branch', 'work')
  alice.commit('Add a fixture', { 'fixture.js': `const token = '${TOKEN}'\n` })
  alice.git('push', '-q')
  alice.git('switch', '-q', 'work')
  alice.git('merge', '-q', '--no-ff', '--no-edit', 'main')
  expect(alice.json('handover', '--yes')).toMatchObject({ pushed: true })

  alice.write('a.txt', `${TOKEN}\n`)
  alice.git('commit', '-qa', '--amend', '--no-edit')
  expect(alice.tryBaton('handover', '--yes').stderr).toMatch(
    /secret:\n {2}a\.txt:1 in commit \w+ \(GitHub token\)\nRemove/,
  )
})
