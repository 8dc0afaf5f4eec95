import fs from 'node:fs'
import { expect, test } from 'vitest'
import { HARNESSES } from '../../src/harness/registry.ts'
import { simulate } from '../harness/simulate.ts'
import { connect } from '../mcp/client.ts'
import { claudeSession } from '../support/claude-session.ts'
import { change, initialised, noteOn } from '../support/linked.ts'
import { CLI, sandbox, until } from '../support/sandbox.ts'

const QUEUE = 'export const poll = () => table.nextJob()\n'
const memoryOf = (place) => (place.tip() ? place.git('log', '-p', 'refs/baton/memory') : '')

function commitIn(session, folder, message) {
  const shell = session.shell.at(folder)
  shell.git('add', '-A')
  session.bash(`cd ${folder} && git commit -m "${message}"`, shell.git('commit', '-m', message))
}

/** A folder that is no repository, with two that have Baton. */
function workspace() {
  const box = sandbox()
  const [lib, billing] = ['code/lib', 'code/billing'].map((name) => initialised(box.repo(name)))
  return { box, parent: box.folder('code'), lib, billing }
}

function superproject() {
  const box = sandbox()
  const app = box.repo('shop')
  app.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', box.repo('library').dir, 'lib')
  app.commit('Add the library')
  return { box, app: initialised(app), lib: initialised(app.at('lib')) }
}

test('each repository below the folder gets its own part of a session, and its remote no word of the other', async () => {
  const { box, parent, lib, billing } = workspace()
  lib.git('remote', 'add', 'origin', box.bare().dir)
  lib.git('push', '-qu', 'origin', 'main')
  initialised(lib, '--share')
  const session = claudeSession(parent)
  session.append({ type: 'ai-title', aiTitle: 'Zebra invoices' })
  change(session, 'billing/invoice.js', 'round the Zebra invoices down')
  session.prompt('Why did the Zebra deal fall through?').reply('The Zebra price was too high.')
  session.prompt('Please make the queue in lib survive a restart').edit('lib/queue.js', QUEUE)
  session.reply('I decided to poll the table because it needs no broker. Unlike billing, it is small. Zebra agrees.')
  session.compact('We worked on Zebra invoices.')
  commitIn(session, 'lib', 'Poll the table')
  await lib.settle()
  expect(noteOn(lib)).toContain('poll the table')

  session.prompt('Add timeouts to lib and drop the Zebra discount').edit('lib/timeout.js')
  session.edit('billing/discount.js')
  session.reply(
    'In lib I decided to use a 30 second timeout because jobs are short. I decided to drop Zebra because it left.',
  )
  commitIn(session, 'billing', 'Drop the Zebra discount')
  lib.git('push', '-q')
  await Promise.all([lib.settle(), billing.settle()])

  const bob = box.clone(lib.at('../../origin.git'), 'bob')
  const [{ name }] = bob.json('list')
  expect(bob.baton('show', name)).toMatch(/poll the table.*30 second timeout/s)
  expect(bob.allObjects()).not.toMatch(/zebra|billing|invoice|discount|lib\/queue/i)
  expect(lib.baton('show', name, '--conversation')).not.toMatch(/zebra/i)
  expect(memoryOf(billing)).toContain('round the Zebra invoices down')
  expect(memoryOf(billing)).not.toMatch(/queue|poll|timeout/i)

  expect(parent.json('why', 'lib/queue.js:1')).toMatchObject({
    repository: 'lib',
    commits: [{ sessions: [{ name, turn: 3, request: 'Please make the queue in lib survive a restart' }] }],
  })
  expect(lib.baton('doctor')).not.toContain('although the agent has run here')
})

test('a superproject keeps the whole session, its submodule a part, and why goes into the submodule', async () => {
  const { app, lib } = superproject()
  app.write('.baton.yaml', 'redact:\n  patterns: ["ACME-\\\\d+"]\n')
  const session = claudeSession(app)
  session.start()
  change(session, 'checkout.js', 'charge through Zebra')
  change(session, 'lib/queue.js', 'poll the table for ACME-123', QUEUE)
  await session.end()
  await lib.settle()
  expect(memoryOf(lib)).toContain('poll the table for [REDACTED]')

  lib.commit('Poll', { 'queue.js': QUEUE })
  await lib.settle()
  expect(app.baton('why', 'lib/queue.js:1')).toMatch(/^In the repository lib .*turn 2 wrote this line.*poll the table/s)
  expect(app.json('blame', 'lib/queue.js').lines[0].session).toBe(app.json('list')[0].name)
  expect(JSON.stringify(await (await connect(app)).call('why', { target: 'lib/queue.js:1' }))).toContain(
    'poll the table',
  )
  expect(app.json('why', 'lib')).toMatchObject({ repository: null, total: 1 })
  expect(memoryOf(lib)).not.toMatch(/Zebra|checkout|ACME/)
  expect(memoryOf(app)).toMatch(/charge through Zebra.*poll the table/s)
  expect(app.tryBaton('forget', '--purge', 'poll the table').stdout).toContain(`(run the same there): ${lib.dir}`)
})

test('a submodule gets nothing of a session that only looked in, is private or forgotten, or that it turns away', async () => {
  const { app, lib } = superproject()
  const [looker, secret, forgotten, unwanted] = [1, 2, 3, 4].map(() => claudeSession(app))
  looker.prompt('How does lib poll?').bash('cd lib && git log').reply('I decided to leave lib alone because it works.')
  await looker.end()
  secret.shell
    .with({ BATON_DISABLE: '1' })
    .hook('claude-code', 'session-start', { session_id: secret.id, cwd: app.dir })
  commitIn(change(secret, 'lib/queue.js', 'poll the table'), 'lib', 'Poll')
  await change(forgotten, 'checkout.js', 'charge by card').end()
  app.baton('forget', forgotten.id, '--yes')
  await change(forgotten, 'lib/retry.js', 'retry twice').end()
  lib.baton('capture', '--all')
  lib.git('config', 'baton.memory.visitors', 'false')
  commitIn(change(unwanted, 'lib/store.js', 'use SQLite'), 'lib', 'Store')
  await unwanted.end()
  await lib.settle()

  expect([lib.stored('sessions'), lib.git('log', '--format=%N'), lib.json('list')]).toEqual([[], '', []])
})

test('a session from a repository next door is captured when it commits', async () => {
  const { lib, billing } = workspace()
  const session = change(claudeSession(billing), 'invoice.js', 'round the Zebra invoices down')
  commitIn(change(session, '../lib/queue.js', 'poll the table'), '../lib', 'Poll')
  await lib.settle()
  expect(noteOn(lib)).toContain('poll the table')
  expect(memoryOf(lib)).not.toContain('Zebra')
})

test('a plan that an agent keeps in the home folder takes no talk to a repository of dotfiles', async () => {
  const repo = initialised()
  const dotfiles = repo.at(repo.home)
  dotfiles.git('init', '-q')
  initialised(dotfiles)
  await change(claudeSession(repo), dotfiles.path('.claude/plans/zebra.md'), 'charge through Zebra').end()
  await dotfiles.settle()
  expect([memoryOf(repo), memoryOf(dotfiles)]).toEqual([expect.stringContaining('charge through Zebra'), ''])
})

test('an agent that began above and ends inside one repository is captured in the other too', async () => {
  const { parent, lib, billing } = workspace()
  parent.baton('init', '--global', '--under', parent.dir, '--agent', 'claude-code')
  const session = change(claudeSession(parent), 'billing/invoice.js', 'round the Zebra invoices down')
  change(session, 'lib/queue.js', 'poll the table')
  const payload = JSON.stringify({ session_id: session.id, transcript_path: session.path, cwd: lib.dir })
  const hook = [CLI, 'hook', 'claude-code', 'session-end', '--global']
  lib.with({ CLAUDE_PROJECT_DIR: parent.dir }).must(process.execPath, hook, payload)
  await until(() => lib.tip() && billing.tip(), 'both captures')
  await Promise.all([lib.settle(), billing.settle()])
  expect([lib, billing].map((repo) => [...new Set(memoryOf(repo).match(/poll|Zebra/g))])).toEqual([['poll'], ['Zebra']])
})

test("every agent's past visit is found, and no session that worked elsewhere", () => {
  const box = sandbox()
  const [parent, lib] = [box.folder('code'), box.repo('code/lib')]
  const visitors = HARNESSES.map(({ name }) => {
    if (name !== 'antigravity') simulate(name, parent).work({ prompt: 'Work on Zebra', file: 'notes.md' })
    const session = simulate(name, parent)
    session.work({ prompt: 'Work on Zebra', file: 'notes.md' })
    session.work({ file: 'lib/prices.js' })
    return session.id
  })
  lib.baton('capture', '--all')
  const ids = lib.json('list').map(({ id }) => id)
  expect(ids.sort()).toEqual(visitors.sort())
  expect(memoryOf(lib)).not.toContain('Zebra')
})

test('with a global set-up, a session in the named folder reaches a clone that never had one, unless Baton is off', async () => {
  const box = sandbox()
  const [parent, lib] = [box.folder('code'), box.repo('code/lib')]
  parent.baton('init', '--global', '--under', parent.dir, '--agent', 'claude-code')
  function stop({ id, path }, env = {}) {
    const payload = JSON.stringify({ session_id: id, transcript_path: path, cwd: parent.dir })
    parent.with(env).must(process.execPath, [CLI, 'hook', 'claude-code', 'stop', '--global'], payload)
  }
  const secret = change(claudeSession(parent), 'lib/secret.js', 'hide Zebra')
  stop(secret, { BATON_DISABLE: '1' })
  stop(change(claudeSession(parent), 'lib/queue.js', 'poll the table'))
  await until(() => lib.tip(), 'the capture')
  await lib.settle()
  lib.baton('capture', '--all')

  expect(memoryOf(lib)).toContain('poll the table')
  expect(memoryOf(lib)).not.toContain('Zebra')
  expect([fs.readdirSync(parent.dir), lib.exists('.git/hooks/post-commit')]).toEqual([['lib'], true])

  // The mark outlasts the global set-up, until the user lifts it.
  initialised(lib)
  parent.baton('uninstall', '--global')
  lib.baton('capture', '--all')
  expect(memoryOf(lib)).not.toContain('Zebra')
  lib.with({ CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: secret.id }).baton('private', '--off')
  lib.baton('capture', '--all')
  expect(memoryOf(lib)).toContain('Zebra')
})

test("recover prefers this worktree's session to a later one, also where one worktree lies inside the other", async () => {
  const repo = initialised()
  const [inside, beside, unused] = ['.trees/inside', '../beside', '../unused'].map((folder) => {
    repo.git('worktree', 'add', '-q', folder)
    return repo.at(folder)
  })
  await change(claudeSession(beside), 'b.js', 'work beside').end()
  const ids = [repo, inside].map((place) => change(claudeSession(place), 'a.js', 'work here').id)
  const recovered = (place) => place.json('recover').id

  expect([repo, inside, unused].map(recovered)).toEqual([...ids, ids[1]])
  expect(beside.baton('recover')).toContain('work beside')
})
