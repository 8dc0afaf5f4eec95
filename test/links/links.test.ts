import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseHookInput, parseHookJob } from '../../src/queue/git-event.ts'
import { Job } from '../../src/queue/job.ts'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised, linkedIds, noteOn } from '../support/linked.ts'
import { CLI, sandbox } from '../support/sandbox.ts'
import { team } from '../support/team.ts'

test('a note has the stage and the decisions that led to its commit, until they are forgotten', async () => {
  const repo = initialised()
  expect(repo.run('git', ['log']).stderr).toBe('')
  const session = claudeSession(repo)
  session.prompt('Build a store, and then a queue on top of it')
  session.shell.baton('flow', 'start', 'Build a store', '--yes')
  const { id } = session.shell.json('decide', 'Keep one table', '--why', 'it is simple')
  repo.baton('decide', 'No ORM', '--why', 'too heavy')
  session.edit('store.js').reply('I decided to use SQLite because it needs no server.').commit('Store')
  session.edit('queue.js').commit('Queue')
  await repo.settle()
  session.reply('I decided to poll the table because triggers are fragile.')
  repo.baton('capture')

  expect(noteOn(repo, 'HEAD~').split('\n')).toEqual([
    expect.stringMatching(/^Session: [\w-]+ \(Alice, claude-code\): Build a store/),
    expect.stringMatching(/^Stage: [\w-]+ \(\d{6}-build/),
    'Decision: Keep one table. Why: it is simple',
    'Decision: No ORM. Why: too heavy',
    expect.stringMatching(/^Decision \(inferred\): .*use SQLite/),
  ])
  expect(noteOn(repo).match(/^Decision.*/gm)).toEqual([expect.stringContaining('poll the table')])

  repo.baton('forget', id)
  expect(noteOn(repo, 'HEAD~')).toMatch(/\)\nDecision: No ORM/)
  repo.baton('forget', session.id, '--purge', '--yes')
  session.edit('more.js').commit('More')
  await repo.settle()
  expect(repo.git('log', '--format=%N')).toBe('')
})

test('a commit that fired no hook is linked from the transcript, also after an amend, and doctor finds it', async () => {
  const repo = initialised()
  const unhooked = repo.with({ BATON_DISABLE: '1' })
  const session = change(claudeSession(unhooked), 'store.js', 'use SQLite')
  session.commit('Store')
  change(session, 'queue.js', 'poll the table')
  const quiet = unhooked.commit('Queue', { 'queue.js': '' })
  session.bash('git commit -qm Queue')
  expect(fs.existsSync(repo.state('queue'))).toBe(false)

  expect(repo.tryBaton('doctor').stdout).toContain('2 unlinked commits')
  repo.baton('doctor', '--fix')
  expect(noteOn(repo, quiet)).toContain('poll the table')
  expect(repo.git('rev-list', '--count', 'baton/memory')).toBe('1')

  change(session, 'index.js', 'index by date').commit('Index')
  unhooked.git('commit', '--amend', '-m', 'Index, reworded')
  const rewritten = `${repo.git('rev-parse', 'HEAD@{1}')} ${repo.git('rev-parse', 'HEAD')}\n`
  repo.must('node', [CLI, 'hook', 'git', 'post-rewrite', 'amend'], rewritten)
  await repo.settle()
  repo.baton('capture')
  expect(noteOn(repo)).toContain('index by date')
})

test('a private session gets no link, and no other variable than its own reaches the disk', async () => {
  const repo = initialised()
  const session = change(claudeSession(repo), 'store.js', 'use SQLite')
  session.shell.baton('private')
  repo.write(repo.state('waking'), String(process.pid))
  session.shell.with({ API_TOKEN: 'hush' }).commit('Store', { 'store.js': '' })
  const [job] = fs.readdirSync(repo.state('queue'))
  expect(repo.read(repo.state('queue', job)).match(/^env .*/gm)).toEqual([
    'env CLAUDECODE 1',
    `env CLAUDE_CODE_SESSION_ID ${session.id}`,
  ])

  repo.baton('capture')
  expect(repo.tip()).toBeUndefined()
  expect(repo.tryBaton('link', 'HEAD', session.id).stderr).toContain('is private')
})

test('link ties a commit to a session by hand, and makes a held session worth storing', async () => {
  const alice = initialised(team().join('Alice'))
  const session = claudeSession(alice).prompt('Why does the server start so slowly?').reply('It reads every file.')
  await session.end()
  const commit = alice.commit('Start faster', { 'src/app.js': 'quick()\n' })
  await alice.settle()
  expect(alice.tip()).toBeUndefined()

  expect(alice.json('link', 'HEAD', session.id.slice(0, 8))).toMatchObject({ commit, created: true })
  expect(alice.stored('sessions')).toHaveLength(1)
  expect(noteOn(alice)).toContain('Why does the server start so slowly')
  fs.rmSync(session.path)
  expect(alice.json('link', 'HEAD', session.id).created).toBe(false)
  expect(alice.baton('link', 'HEAD~', session.id)).toContain('is now linked')
  expect(alice.tryBaton('link', 'nope', session.id)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no commit "nope"'),
  })
})

test('a long rebase is one job, and a note for many sessions stays short', async () => {
  const repo = initialised(sandbox().repo())
  repo.git('switch', '-c', 'feature')
  const sessions = Array.from({ length: 8 }, (_, at) =>
    change(claudeSession(repo.with({ BATON_DISABLE: '1' })), `s${at}.js`, `take road ${at}`),
  )
  for (let at = 0; at < 64; at++) sessions[at % 8].edit(`f${at}.js`).commit(`Step ${at}`)
  repo.baton('capture', '--all')
  const before = repo.tip()
  repo.with({ GIT_COMMITTER_NAME: 'Other' }).git('rebase', '--force-rebase', 'main')
  await repo.settle()
  expect(repo.git('rev-list', '--count', `${before}..baton/memory`)).toBe('1')
  expect(linkedIds(repo, ...repo.git('rev-list', '--reverse', 'main..').split('\n'))).toEqual(
    Array.from({ length: 64 }, (_, at) => [sessions[at % 8].id]),
  )

  repo.with({ GIT_SEQUENCE_EDITOR: "sed -i '2,$s/^pick/fixup/'" }).git('rebase', '-i', 'main')
  await repo.settle()
  expect(noteOn(repo).split('\n')).toHaveLength(10)
  expect(noteOn(repo)).toContain('And 5 more sessions and 2 more decisions: baton why')
})

test("a forge's rebase keeps links, and a patch that main has twice gains none", async () => {
  const { join } = team()
  const [alice, forge] = [initialised(join('Alice')), join('Forge', { share: false })]
  for (const name of ['rebased', 'twice']) {
    alice.git('switch', '-c', name, 'main')
    agentCommit(alice, `${name}.js`, `call it ${name}`, 'same\n')
    alice.git('push', 'origin', name)
  }
  alice.git('switch', 'rebased')
  agentCommit(alice, 'second.js', 'add a second')
  alice.git('push', 'origin', 'rebased')
  forge.git('fetch')
  forge.git('cherry-pick', 'main..origin/rebased')
  forge.commit('Add', { 'twice.js': 'same\n' })
  forge.git('revert', '--no-edit', 'HEAD')
  forge.commit('Add again', { 'twice.js': 'same\n' })
  forge.git('push')

  alice.git('switch', 'main')
  alice.git('pull')
  await alice.settle()
  expect(alice.git('log', '--format=%N').match(/call it \w+|add a second/g)).toEqual([
    'add a second',
    'call it rebased',
  ])
})

test('commits that are reset and committed as one keep their links, and other work after a reset gains none', async () => {
  const repo = initialised()
  agentCommit(repo, 'store.js', 'use SQLite')
  agentCommit(repo, 'queue.js', 'poll the table')
  repo.git('reset', '--soft', 'HEAD~2')
  repo.commit('Both')
  expect(repo.baton('why', 'HEAD')).toMatch(/use SQLite.*poll the table/s)

  repo.git('reset', '--hard', 'HEAD~')
  repo.commit('Mine', { 'store.js': 'mine\n', 'queue.js': 'mine\n' })
  await repo.settle()
  expect(noteOn(repo)).toBe('')
})

test('a branch that is squashed here and deleted before the worker runs keeps its links', async () => {
  const repo = initialised()
  repo.git('switch', '-c', 'feature')
  agentCommit(repo, 'store.js', 'use SQLite')
  await repo.settle()
  repo.git('switch', 'main')
  repo.with({ BATON_DISABLE: '1' }).git('merge', '--squash', 'feature')
  repo.git('branch', '-D', 'feature')
  repo.commit('Feature')
  await repo.settle()
  expect(noteOn(repo)).toContain('use SQLite')
})

test('a pull fingerprints what someone without Baton added to a branch, and leaves the next push nothing to do', async () => {
  const { join } = team()
  const [alice, forge] = [initialised(join('Alice')), join('Forge', { share: false })]
  alice.git('switch', '-c', 'feature')
  agentCommit(alice, 'store.js', 'use SQLite')
  alice.git('push', '-u', 'origin', 'feature')
  forge.git('fetch')
  forge.git('switch', 'feature')
  forge.commit('A suggestion', { 'store.js': 'reviewed\n' })
  forge.git('push')
  alice.git('pull')
  await alice.settle()
  alice.git('push')
  forge.git('switch', 'main')
  forge.git('merge', '--squash', 'feature')
  forge.commit('Feature (#1)')
  forge.git('push', 'origin', 'main', ':feature')

  const bob = initialised(join('Bob'))
  expect(noteOn(bob)).toContain('use SQLite')
  bob.baton('sync')
  alice.git('switch', 'main')
  fs.rmSync(alice.state('fetch-tried'))
  alice.git('pull', 'origin', 'main')
  await alice.settle()
  expect(alice.tip()).toBe(bob.tip())
  expect(alice.read(alice.state('synced-tip')).trim()).toBe(bob.tip())
})

test('a job that a hook is still writing is left alone, and one that it never finished is reported', () => {
  const repo = initialised()
  const job = repo.write(repo.state('queue', 'git-1-post-commit-0'), 'hook post-com')
  repo.baton('worker')
  expect(fs.existsSync(job)).toBe(true)
  fs.utimesSync(job, 1, 1)
  repo.baton('worker')
  expect(repo.tryBaton('doctor').stdout).toContain('git-1-post-commit-0 cannot be read')
})

test('the parser of hook jobs reads back what the hooks write, and throws on nothing', () => {
  const id = fc.stringMatching(/^[1-9a-f][0-9a-f]{39}$/)
  const name = fc.stringMatching(/^[\w/é.-]{1,20}$/)
  fc.assert(
    fc.property(id, id, name, fc.string({ unit: 'binary' }), (old, tip, branch, noise) => {
      fc.pre(old !== tip)
      const text = `hook post-rewrite\nroot /a b\ncommit ${tip} refs/heads/${branch}\n${old} ${tip}\n\nenv A b\n`
      expect(Job.parse(parseHookJob(text, 'job', 0))).toMatchObject({
        root: '/a b',
        commit: tip,
        branch,
        rewrites: [[old, tip]],
        env: { A: 'b' },
      })
      expect(parseHookInput(`HEAD ${tip} refs/heads/${branch} ${old}\n`).pushed).toEqual([{ name: branch, tip }])
      expect(Job.safeParse(parseHookJob(noise, 'job', 0)).success).toBe(false)
    }),
    { seed: 3 },
  )
})
