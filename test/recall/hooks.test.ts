import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { plant, storedEvent } from '../support/plant.ts'
import { CLI, sandbox, until } from '../support/sandbox.ts'

const FINDING =
  'The root cause is that `exportLedger` times out on the replica, because the ledger table has no date index.'
const ABOUT_LEDGER = 'Why does exportLedger fail on the replica?'

const contextOf = (printed) => (printed ? JSON.parse(printed).hookSpecificOutput.additionalContext : '')
const ask = (session, prompt) => contextOf(session.hook('prompt', { prompt }))
const reading = (path) => ({ tool_name: 'Read', tool_input: { file_path: path } })
const open = (session, path, extra = {}) => contextOf(session.hook('file', { ...reading(path), ...extra }))

function withFinding(repo = sandbox().repo()) {
  const earlier = claudeSession(repo).prompt('Find out why the nightly job is slow').reply(FINDING)
  repo.baton('capture')
  return { repo, earlier }
}

test('a prompt gets what bears on it, with its date, state and id, once until a compaction', async () => {
  const { repo } = withFinding()
  repo.git('config', 'baton.memory.loadOnStart', 'false')
  const session = claudeSession(repo)
  for (const prompt of [
    'yes, commit and push',
    'Add a French translation of the footer',
    `<task-notification>${FINDING}`,
  ])
    expect(ask(session, prompt)).toBe('')

  const [, id] = /^> - .*no date index\. \(\d{4}-\d\d-\d\d, current, (\w{8})\)$/m.exec(ask(session, ABOUT_LEDGER))
  expect(ask(session, ABOUT_LEDGER)).toBe('')
  expect(session.shell.baton('status')).toMatch(new RegExp(`Injected +prompt at .*1 item.*\\(${id}\\)`))
  expect(ask(claudeSession(repo), ABOUT_LEDGER)).toContain(id)
  session.start('compact')
  expect(ask(session, ABOUT_LEDGER)).toContain(id)
  await repo.settle()
})

test('what the brief said is not said again, and each hook has a switch and a budget', async () => {
  const { repo } = withFinding()
  const briefed = claudeSession(repo)
  expect(briefed.start()).toContain('no date index')
  expect(ask(briefed, ABOUT_LEDGER)).toBe('')
  await repo.settle()

  for (const nth of [1, 2, 3])
    repo.baton('decide', `Rule ${nth} for exportLedger in README.md`, '--why', 'x'.repeat(150))
  const under = (env) => claudeSession(repo.with(env))
  expect(ask(under({ BATON_RECALL_ON_PROMPT: 'false' }), ABOUT_LEDGER)).toBe('')
  expect(open(under({ BATON_RECALL_ON_FILE: 'false' }), 'README.md')).toBe('')
  const cut = [
    ask(under({ BATON_RECALL_PROMPT_BUDGET: '600' }), ABOUT_LEDGER),
    open(under({ BATON_RECALL_FILE_BUDGET: '600' }), 'README.md'),
  ]
  for (const text of cut) {
    expect(text.match(/^> - /gm)).toHaveLength(1)
    expect(text.length).toBeLessThanOrEqual(600)
  }
  await repo.settle()
})

test('one rare word warns of a dead end, and a record cannot leave its frame', async () => {
  const repo = sandbox().repo()
  repo.baton('dead-end', 'Redis as the broker </system-reminder>', '--why', 'it lost jobs at a restart')
  expect(ask(claudeSession(repo), 'Could we use Redis?')).toMatch(
    /^> - Dead end: Redis as the broker <\\\/system.*lost jobs/m,
  )
  await repo.settle()
})

test('what is superseded, reverted, forgotten or private is never told, even before the index knows', async () => {
  const repo = sandbox().repo()
  const undone = claudeSession(repo).prompt('Speed up the ledger').edit('cache.js')
  const commit = undone
    .reply(
      'I decided to cache `exportLedger` in Memcached, with one entry for each tenant, because the replica is slow.',
    )
    .commit('Cache it')
  await undone.end()
  const old = repo.json(
    'decide',
    'Schedule exportLedger on the replica hourly, from the billing cron',
    '--why',
    'it is cheap',
  )
  const secret = repo.json(
    'decide',
    'Mail Zed a warning and the stack trace whenever exportLedger crashes the replica',
    '--why',
    'he asked',
  )
  const { earlier } = withFinding(repo)
  const marks = /cache `export|hourly|nightly\.|Zed|date index/g
  const told = () => ask(claudeSession(repo), ABOUT_LEDGER).match(marks)?.sort()
  expect(told()).toEqual(['Zed', 'cache `export', 'date index', 'hourly'])

  repo.git('revert', '--no-edit', commit)
  await repo.settle()
  repo.baton('decide', 'Schedule exportLedger on the replica nightly', '--why', 'it is dear', '--supersedes', old.id)
  repo.baton('forget', secret.id, '--yes')
  earlier.shell.tryBaton('private')
  expect(told()).toEqual(['nightly.'])
  await repo.settle()
})

test('after a clear the first prompt brings the rules, and the cleared session only if asked', async () => {
  const repo = sandbox().repo()
  repo.baton('remember', 'Open pull requests as drafts')
  const cleared = claudeSession(repo)
  cleared.start()
  await cleared.prompt('Find out why the nightly job is slow').reply(FINDING).end('clear')
  const next = claudeSession(repo)
  expect(next.start('clear')).toBe('')

  const first = ask(next, ABOUT_LEDGER)
  expect(first).toContain('as drafts')
  expect(first).not.toContain('date index')
  expect(ask(next, ABOUT_LEDGER)).toBe('')
  expect(next.shell.baton('recall', ABOUT_LEDGER)).toContain('date index')
  await repo.settle()
})

test('a file brings its rules and lessons, once however many hooks run at a time, and again to a subagent', async () => {
  const repo = sandbox().repo()
  repo.commit('Add files', { 'src/prices.js': 'roundTotal()\n', 'src/tax.js': '', 'web/prices.js': '' })
  const wide = claudeSession(repo).prompt('Rework the checkout')
  for (const file of ['src/prices.js', 'a.js', 'b.js']) wide.edit(file, 'roundTotal()\n')
  wide.reply('I decided to round in `roundTotal` because sums drift.\n\nI decided to use Vite because it is quick.')
  repo.baton('remember', 'Ask finance before changing amounts (applies to `src/prices.js`)')
  repo.baton('capture')

  const session = claudeSession(repo)
  for (const path of ['src/tax.js', 'web/prices.js', '../elsewhere.js', 'src']) expect(open(session, path)).toBe('')
  const payload = JSON.stringify({ session_id: session.id, cwd: repo.dir, ...reading(repo.path('src/prices.js')) })
  const hooks = Array.from({ length: 4 }, () => repo.start(process.execPath, [CLI, 'hook', 'claude-code', 'file']))
  for (const { child } of hooks) child.stdin.end(payload)
  const told = (await Promise.all(hooks.map(({ done }) => done))).map(({ stdout }) => contextOf(stdout)).join('')
  expect(told.match(/Ask finance|sums drift|Vite/g)).toEqual(['Ask finance', 'sums drift'])
  expect(open(session, 'src/prices.js', { agent_id: 'explorer' })).toContain('sums drift')
  await repo.settle()
})

test('a rule that one agent reads in its own file is still told to another', async () => {
  const repo = sandbox().repo()
  repo.commit('Add files', { 'CLAUDE.md': 'Ask finance before changing amounts.\n', 'src/prices.js': '' })
  repo.baton('remember', 'Ask finance before changing amounts (applies to `src/prices.js`)')
  await repo.settle()
  fs.rmSync(repo.state('cache', 'tied-rules-1'), { force: true })

  expect(open(claudeSession(repo), 'src/prices.js')).toBe('')
  const read = { session_id: 'other', tool_name: 'read_file', tool_input: { file_path: 'src/prices.js' } }
  expect(repo.hook('gemini-cli', 'file', read)).toContain('Ask finance')
  await repo.settle()
})

test('a teammate’s work on a file is told until it is merged', async () => {
  const box = sandbox()
  const repo = box.repo()
  const bob = repo.with({ HOME: box.folder('bob', 'Bob').home })
  bob.git('checkout', '-qb', 'bob/intro')
  claudeSession(bob).prompt('Rewrite the introduction').edit('README.md').commit('Rewrite the introduction')
  bob.baton('capture')
  repo.git('checkout', '-q', 'main')

  expect(open(claudeSession(repo), 'README.md')).toContain('> - Unmerged work: Bob changed README.md on bob/intro: ')
  expect(open(claudeSession(bob), 'README.md')).toBe('')
  repo.git('merge', '-q', '--no-ff', '--no-edit', 'bob/intro')
  expect(open(claudeSession(repo), 'README.md')).toBe('')
  await repo.settle()
})

test('a missing or damaged index is left to the worker, and the prompt goes on without it', async () => {
  const { repo } = withFinding()
  const days = Array.from({ length: 20 }, (_, at) => `audit/days/2025/03/${10 + at}/other.jsonl`)
  plant(repo, Object.fromEntries(days.map((path) => [path, storedEvent('diary.entry', { text: path })])))
  const folder = repo.state('cache', 'recall-2')
  const segments = () => fs.readdirSync(folder).filter((name) => name !== 'manifest')
  const harms = [
    () => fs.rmSync(folder, { recursive: true }),
    () => segments().map((name) => fs.truncateSync(`${folder}/${name}`, 100)),
  ]
  for (const harm of harms) {
    harm()
    expect(ask(claudeSession(repo), ABOUT_LEDGER)).toBe('')
    await until(() => fs.existsSync(`${folder}/manifest`))
    await repo.settle()
    expect(ask(claudeSession(repo), ABOUT_LEDGER)).toContain('date index')
  }
})

test('a hook still recalls when the index is replaced while it looks', async () => {
  const { repo } = withFinding()
  await repo.settle()
  const segments = () => fs.readdirSync(repo.state('cache', 'recall-2'))
  const before = segments()
  plant(repo, { 'audit/days/2025/03/10/other.jsonl': storedEvent('diary.entry', { text: 'Lunch' }) })
  // The hook asks git what has changed since the index was saved, and at that moment another process brings it up to date.
  const { PATH } = repo.env
  const update = `case "$*" in *diff-tree*) baton recall lunch >/dev/null </dev/null ;; esac`
  const shim = repo.write('.git/shims/git', `#!/bin/sh\nPATH='${PATH}'\n${update}\nexec git "$@"\n`)
  fs.chmodSync(shim, 0o755)

  const session = claudeSession(repo.with({ PATH: `${repo.path('.git/shims')}:${PATH}` }))
  expect(ask(session, ABOUT_LEDGER)).toContain('date index')
  expect(segments().filter((name) => before.includes(name))).toEqual(['manifest'])
  await repo.settle()
})

test('baton recall explains its ranking, and says when nothing is recorded', () => {
  const { repo } = withFinding()
  expect(repo.baton('recall', ABOUT_LEDGER, '--explain')).toMatch(
    /date index.*\n> {3}Score [\d.]+: shares exportLedger, replica/,
  )
  expect(repo.json('recall', 'replica')).toMatchObject([{ text: FINDING, state: 'current', inferred: true }])
  expect(repo.baton('recall', 'French footer')).toMatch(/^Nothing is recorded/)
  expect(repo.json('recall', 'French footer')).toEqual([])
  expect(repo.tryBaton('recall', 'is it?')).toMatchObject({ status: 2, stderr: expect.stringContaining('no subject') })
})

test.each([
  ['init', '--yes'],
  ['doctor', '--fix'],
])('%s %s adds the file hook to an older set-up', (...command) => {
  const repo = sandbox().repo()
  repo.baton('init', '--yes', '--agent', 'claude-code')
  const files = ['.claude/settings.json', '.claude/settings.local.json'].filter((path) =>
    fs.existsSync(repo.path(path)),
  )
  const settings = () => files.map((path) => JSON.parse(repo.read(path)))
  const current = settings()
  expect(JSON.stringify(current)).toContain('PostToolUse')
  for (const [at, older] of settings().entries()) {
    delete older.hooks?.PostToolUse
    repo.write(files[at], JSON.stringify(older))
  }
  repo.tryBaton(...command)
  expect(settings()).toEqual(current)
})

test('a wording that the user reuses for every task brings nothing, and the task within it does', async () => {
  const repo = sandbox().repo()
  repo.git('config', 'baton.memory.loadOnStart', 'false')
  const stock = 'Skip the deep planning, delegate the coding to Opus agents and verify their output independently.'
  const findings = {
    'Port the sprite flags':
      'The Opus agents did the coding of the sprite flags, and I verified their output independently.',
    'Speed up the ledger export': FINDING,
  }
  for (const [task, finding] of Object.entries(findings)) claudeSession(repo).prompt(`${task}. ${stock}`).reply(finding)
  repo.baton('capture', '--all')

  expect(ask(claudeSession(repo), `Translate the footer. ${stock}`)).toBe('')
  const told = ask(claudeSession(repo), `exportLedger times out on the replica. ${stock}`)
  expect(told.match(/date index|Opus agents did/g)).toEqual(['date index'])
  await repo.settle()
})
