import fs from 'node:fs'
import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised, noteOn } from '../support/linked.ts'
import { CLI, sandbox, until } from '../support/sandbox.ts'
import { BRANCH, script, team } from '../support/team.ts'
import { expectBatonRuns, expectBothRun, husky, nextSession, RECORDER } from '../support/user-hook.ts'
import { snapshot } from './snapshot.ts'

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
    expect(alice.tryBaton('doctor').stdout).toMatch(/problem +git +The git hooks need mending/)
    await nextSession(alice)
  } else initialised(alice)
  husky(alice)

  await expectBothRun(alice, origin)
  expect(alice.read('../commits')).toBe('ran\n')
  expect(alice.git('status', '--porcelain')).toBe('')
  expect(alice.git('config', 'core.hooksPath')).toBe('.husky/_')
  alice.baton('uninstall')
  fs.rmSync(alice.path('store.js'))
  if (when === 'before') expect(snapshot(alice)).toEqual(before)
})

test('a hook that is a link to another, or to a name that is still free, runs as it did before init', async () => {
  const { origin, join } = team()
  const alice = join('Alice')
  script(alice, '.git/hooks/pre-push', 'basename "$0" >> ../ran')
  fs.symlinkSync('pre-push', alice.path('.git/hooks/pre-commit'))
  fs.symlinkSync('post-merge', alice.path('.git/hooks/commit-msg'))
  initialised(alice)
  await expectBatonRuns(alice, origin)
  expect(alice.read('../ran')).toBe('pre-commit\npre-push\n')
  expect(alice.exists('.git/hooks/commit-msg')).toBe(false)

  fs.rmSync(alice.path('.git/hooks/pre-push'))
  await nextSession(alice)
  await expectBatonRuns(alice, origin, 'use Redis')
  expect(alice.read('../ran')).toBe('pre-commit\npre-push\n')
})

test('where even reference-transaction is taken, every hook still runs, and may refuse', async () => {
  const { origin, join } = team()
  const alice = join('Alice')
  script(alice, '.git/hooks/pre-push', RECORDER)
  script(alice, '.git/hooks/reference-transaction', '! grep -q refs/heads/forbidden')
  const before = snapshot(alice)
  initialised(alice)
  await expectBothRun(alice, origin)
  expect(alice.run('git', ['branch', 'forbidden']).status).not.toBe(0)
  alice.baton('uninstall')
  fs.rmSync(alice.path('store.js'))
  expect(snapshot(alice)).toEqual(before)
})

test('a committed hooks folder stays clean, in a new worktree too, and is let go when the setting is', async () => {
  const { origin, join } = team()
  const alice = join('Alice')
  script(alice, '.githooks/pre-push', RECORDER)
  alice.git('add', '.githooks')
  alice.commit('Add hooks')
  alice.git('config', 'core.hooksPath', '.githooks')
  initialised(alice)
  await expectBothRun(alice, origin)
  alice.git('worktree', 'add', '-q', '../side')
  const side = alice.at('../side')
  await nextSession(side)
  agentCommit(side, 'queue.js', 'poll the table')
  await alice.settle()
  expect(noteOn(side)).toContain('poll the table')
  expect(side.git('ls-tree', '-r', '--name-only', 'HEAD', '.githooks')).toBe('.githooks/pre-push')

  alice.git('config', '--unset', 'core.hooksPath')
  expect(alice.run('git', ['config', 'core.hooksPath']).stdout).toBe('')
  await expectBatonRuns(alice, origin, 'use Redis')
  expect(fs.readdirSync(side.path('.githooks'))).toEqual(['pre-push'])
})

test('Baton deletes only what it wrote in its own folder', () => {
  const repo = sandbox().repo()
  script(repo, '../shared/commit-msg', 'true')
  repo.git('config', 'core.hooksPath', repo.path('../shared'))
  initialised(repo)
  script(repo, '.git/baton-hooks/pre-commit', 'echo installed by another tool')
  repo.git('config', '--unset', 'core.hooksPath')
  repo.baton('doctor', '--fix')
  expect(repo.read('.git/hooks/pre-commit')).toContain('installed by another tool')
  expect(repo.exists('.git/baton-hooks')).toBe(false)
})

test.each([
  ['cannot be run', (path) => fs.chmodSync(path, 0o644)],
  ['was cut short', (path) => fs.truncateSync(path, 900)],
  ['was saved with CRLF', (path, text) => fs.writeFileSync(path, text.replaceAll('\n', '\r\n'))],
  ['exits before its work', (path, text) => fs.writeFileSync(path, text.replace('\n', '\nexit 0\n'))],
])('doctor reports a hook that %s, and the next session mends it', async (_, damage) => {
  const repo = initialised()
  const path = repo.path(
    ['.git/hooks/post-commit', '.git/hooks/reference-transaction'].find((name) => repo.exists(name)),
  )
  damage(path, fs.readFileSync(path, 'utf8'))
  expect(repo.tryBaton('doctor')).toMatchObject({ status: 1, stdout: expect.stringContaining('need mending') })
  await nextSession(repo)
  agentCommit(repo, 'store.js', 'use SQLite')
  await repo.settle()
  expect(noteOn(repo)).toContain('use SQLite')
})

test('hooks that the first release moved aside go back, and the links to them work again', async () => {
  const { origin, join } = team()
  const alice = initialised(join('Alice'))
  const released = '# >>> baton: written by `baton init`, and removed by `baton uninstall`.\nhook=pre-push\n# <<< baton'
  script(alice, '.git/hooks/pre-push', released)
  script(alice, '.git/hooks.before-baton/pre-push', 'basename "$0" >> ../ran')
  fs.symlinkSync('pre-push', alice.path('.git/hooks/pre-commit'))
  fs.symlinkSync('../hooks/pre-commit', alice.path('.git/hooks.before-baton/pre-commit'))
  expect(alice.tryBaton('doctor').stdout).toContain('.git/hooks/pre-push was moved aside')
  alice.baton('doctor', '--fix')
  expect(alice.exists('.git/hooks.before-baton')).toBe(false)
  await expectBatonRuns(alice, origin)
  expect(alice.read('../ran')).toBe('pre-commit\npre-push\n')
})

test('through reference-transaction, only a push that succeeds shares, and a reset or a gc links nothing', async () => {
  const { box, origin, join } = team()
  const alice = join('Alice')
  for (const hook of ['pre-push', 'post-commit', 'post-rewrite']) script(alice, `.git/hooks/${hook}`, 'true')
  initialised(alice)
  const byHand = alice.commit('By hand', { 'hand.js': '' })
  await alice.settle()
  const { shell } = change(claudeSession(alice), 'other.js', 'use flat files')
  shell.git('reset', '-q', 'HEAD~')
  shell.git('reset', '-q', byHand)
  shell.git('gc', '-q')
  agentCommit(alice, 'store.js', 'use SQLite')
  await alice.settle()
  expect(noteOn(alice, byHand)).toBe('')

  origin.git('branch', 'push', 'main')
  alice.git('fetch', 'origin', 'push')
  alice.git('push', '--dry-run')
  alice.git('remote', 'add', 'fork', box.bare('fork.git').dir)
  alice.git('push', 'fork', 'main')
  await alice.settle()
  expect(origin.git('for-each-ref', BRANCH)).toBe('')

  alice.git('checkout', '-q', '--detach')
  alice.git('rebase', '-q', '--onto', 'HEAD~2', 'HEAD~')
  await alice.settle()
  expect(noteOn(alice)).toContain('use SQLite')
  expect(alice.run('git', ['push', '-q', 'origin', 'main']).stderr).toMatch(/^baton: Synced/)
  await alice.settle()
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
  const hook = ['.git/hooks/pre-push', '.git/hooks/reference-transaction'].find((name) => repo.exists(name))
  fs.appendFileSync(repo.path(hook), 'cat > ../seen\n')
  expect(repo.json('init').changes).toEqual([])
  repo.must(hook, ['committed'], 'a b c d\n')
  expect(repo.read('../seen')).toBe('a b c d\n')
  repo.baton('uninstall')
  expect(repo.read(hook)).toBe('#!/bin/sh\ncat > ../seen\n')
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
