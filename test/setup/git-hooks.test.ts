import fs from 'node:fs'
import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised, noteOn } from '../support/linked.ts'
import { CLI, sandbox, until } from '../support/sandbox.ts'
import { BRANCH, script, team } from '../support/team.ts'
import { expectBothRun, RECORDER } from '../support/user-hook.ts'
import { snapshot } from './snapshot.ts'

const husky = (place) => place.must('node', [resolve(import.meta.dirname, '../../node_modules/husky/bin.js')])

test('hooks never ran beside an existing script: it keeps its name, neighbours, stdin, arguments and exit code', async () => {
  const { origin, join } = team()
  const alice = join('Alice')
  script(alice, '.git/hooks/pre-push.d/record', RECORDER)
  script(alice, 'tools/dispatch', 'exec "$(dirname "$0")/$(basename "$0").d/record" "$@"')
  fs.symlinkSync('../../tools/dispatch', alice.path('.git/hooks/pre-push'))
  script(alice, '.git/hooks/post-rewrite', 'echo "$1 $(cat)" > ../rewritten')
  alice.git('config', 'notes.displayRef', 'refs/notes/review*')
  const before = snapshot(alice)
  initialised(alice)
  await expectBothRun(alice, origin)

  const old = alice.git('rev-parse', 'HEAD')
  alice.git('commit', '--amend', '-m', 'Reworded')
  expect(alice.read('../rewritten')).toBe(`amend ${old} ${alice.git('rev-parse', 'HEAD')}\n`)
  alice.write('../refuse', '')
  expect(alice.run('.git/hooks/pre-push', ['origin']).status).toBe(7)

  await alice.settle()
  alice.baton('uninstall')
  fs.rmSync(alice.path('store.js'))
  expect(snapshot(alice)).toEqual(before)
})

test.each(['before', 'after'])('hooks never ran under Husky, installed %s Baton and then again', async (when) => {
  const { origin, join } = team()
  const alice = join('Alice')
  alice.commit('Add hooks', { '.husky/pre-push': RECORDER, '.husky/pre-commit': 'echo ran >> ../commits' })
  if (when === 'after') initialised(alice)
  husky(alice)
  const before = snapshot(alice)
  if (when === 'after') {
    expect(alice.tryBaton('doctor').stdout).toMatch(/problem +git +Git takes its hooks from .*\.husky/)
    alice.baton('doctor', '--fix')
  } else initialised(alice)
  husky(alice)

  await expectBothRun(alice, origin)
  expect(alice.read('../commits')).toBe('ran\n')
  expect(alice.git('status', '--porcelain')).toBe('')
  alice.baton('uninstall')
  fs.rmSync(alice.path('store.js'))
  if (when === 'before') expect(snapshot(alice)).toEqual(before)
  expect(alice.git('config', 'core.hooksPath')).toBe('.husky/_')
})

test('a global hooks path is not edited, and its hooks run in worktrees and after a move', async () => {
  const { origin, join } = team()
  let alice = join('Alice')
  const global = alice.at(alice.home).at('hooks')
  script(global, 'pre-push', RECORDER)
  alice.git('config', '--global', 'core.hooksPath', '~/hooks')
  const before = snapshot(global)
  initialised(alice)
  expect(snapshot(global)).toEqual(before)

  script(global, 'commit-msg', 'echo "Checked: yes" >> "$1"')
  alice.git('worktree', 'add', '-q', '../side')
  const side = alice.at('../side')
  side.commit('By hand', { 'side.js': '' })
  expect(side.git('log', '-1', '--format=%B')).toContain('Checked: yes')
  await alice.settle()

  fs.renameSync(alice.dir, alice.path('../moved'))
  alice = alice.at('../moved')
  alice.git('worktree', 'repair')
  await expectBothRun(alice, origin)
  side.commit('Again')
  expect(side.git('log', '-1', '--format=%B')).toContain('Checked: yes')
})

test('a commit from a GUI failed with command not found: no node on the PATH, then no Baton', async () => {
  const { box, join } = team()
  const alice = join('Alice')
  const copy = box.folder('installed')
  fs.cpSync(resolve(CLI, '..'), copy.path('dist'), { recursive: true })
  copy.write('package.json', '{"type":"module"}')
  alice.must('node', [copy.path('dist/cli.js'), 'init', '--agent', 'claude-code'])
  fs.symlinkSync(fs.realpathSync(`${box.bin}/git`), copy.path('git'))
  const gui = alice.with({ PATH: copy.dir })
  const silent = { status: 0, stdout: '', stderr: '' }

  change(claudeSession(alice), 'store.js', 'use SQLite')
  alice.git('add', '-A')
  expect(gui.run('git', ['commit', '-qm', 'Store'])).toMatchObject(silent)
  await alice.settle()
  expect(noteOn(alice)).toContain('use SQLite')

  fs.rmSync(copy.path('dist'), { recursive: true })
  expect(gui.run('git', ['commit', '-q', '--amend', '-m', 'Again'])).toMatchObject(silent)
  expect(gui.run('git', ['push', '-q'])).toMatchObject(silent)
  fs.rmSync(alice.state(), { recursive: true })
  expect(gui.run('git', ['commit', '-q', '--allow-empty', '-m', 'More'])).toMatchObject(silent)
})

test('the push inside pre-push hung on a passphrase: the code push ends on time and leaves no ssh behind', async () => {
  const { origin, join } = team()
  const alice = initialised(join('Alice'))
  script(alice, '../ssh', 'echo $$ > ../ssh.pid; exec sleep 600')
  alice.git('config', 'core.sshCommand', alice.path('../ssh'))
  alice.git('config', 'ssh.variant', 'simple')
  alice.git('remote', 'add', 'vault', 'vault.invalid:memory.git')
  alice.git('config', 'baton.remote', 'vault')
  const commit = agentCommit(alice, 'store.js', 'use SQLite')

  const { status, stderr } = alice.run('git', ['push', '-q'])
  expect(status).toBe(0)
  expect(stderr).toMatch(/^baton: The memory stays queued here: .*vault.*\n$/)
  expect(origin.git('for-each-ref', '--format=%(objectname)')).toBe(commit)
  expect(alice.run('ps', ['-o', 'stat=', '-p', alice.read('../ssh.pid').trim()]).stdout).toMatch(/^Z?\S*\s*$/)
})

test('transcripts were pushed by default: only a real push to its own remote, from a clone that shares, syncs', async () => {
  const { box, origin, join } = team()
  const alice = initialised(join('Alice', { share: false }))
  const hasMemory = () => origin.git('for-each-ref', BRANCH) !== ''
  agentCommit(alice, 'store.js', 'use SQLite')
  alice.git('push', '--all')
  await alice.settle()
  alice.baton('init', '--share')
  alice.git('push', '--dry-run')
  alice.git('push', '-qn')
  alice.git('remote', 'add', 'fork', box.bare('fork.git').dir)
  alice.git('push', 'fork', 'main')
  alice.with({ BATON_DISABLE: '1' }).git('push')
  await alice.settle()
  expect(hasMemory()).toBe(false)

  const open = claudeSession(alice)
  change(open, 'queue.js', 'poll the table').hook('prompt')
  alice.git('push', '--all', '--atomic')
  expect(origin.git('log', '-p', BRANCH)).toMatch(/poll the table.*use SQLite/s)
  await alice.settle()

  // With nothing new, Baton is not started at all.
  const spied = alice.with({ PATH: `${alice.path('../spy')}:${alice.env.PATH}` })
  script(alice, '../spy/git-baton', 'touch ../started')
  spied.git('push')
  expect(alice.exists('../started')).toBe(false)
  open.reply('One more thing.')
  spied.git('push')
  expect(alice.exists('../started')).toBe(true)
})

test('the tool came back after being disabled: lines added to a hook outlive init and uninstall', () => {
  const repo = initialised(sandbox().repo())
  fs.appendFileSync(repo.path('.git/hooks/pre-push'), 'cat > ../seen\n')
  expect(repo.json('init').changes).toEqual([])
  repo.must('.git/hooks/pre-push', ['origin'], 'a b c d\n')
  expect(repo.read('../seen')).toBe('a b c d\n')
  repo.baton('uninstall')
  expect(repo.read('.git/hooks/pre-push')).toBe('#!/bin/sh\ncat > ../seen\n')
})

test('a commit does not wait for Baton to start, even where its output is a pipe', async () => {
  const repo = initialised()
  script(repo, '../spy/git-baton', 'touch ../started; until [ -e ../go ] || [ ! -d .git ]; do sleep 0.1; done')
  repo.with({ PATH: `${repo.path('../spy')}:${repo.env.PATH}` }).commit('Work')
  await until(() => repo.exists('../started'), 'Baton to start')
  repo.write('../go', '')
})

test('the memory is not the first branch of an empty forge, which would make it the default one', async () => {
  const box = sandbox()
  const [origin, alice] = [box.bare(), box.repo()]
  alice.git('config', 'core.sshCommand', script(alice, '../ssh', 'exec sh -c "$2"'))
  alice.git('config', 'ssh.variant', 'simple')
  alice.git('remote', 'add', 'origin', `forge.invalid:${origin.dir}`)
  initialised(alice, '--share')
  agentCommit(alice, 'store.js', 'use SQLite')

  expect(alice.run('git', ['push', '-qu', 'origin', 'main']).stderr).toContain('goes with the next push')
  expect(origin.git('branch', '--format=%(refname)')).toBe('refs/heads/main')
  alice.git('push', 'origin', 'main:other')
  expect(origin.git('log', BRANCH)).toContain('use SQLite')
  await alice.settle()
})
