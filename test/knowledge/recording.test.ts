import fs from 'node:fs'
import { expect, test } from 'vitest'
import { connect } from '../mcp/client.ts'
import { claudeSession } from '../support/claude-session.ts'
import { canMount, runReadOnly } from '../support/read-only.ts'
import { CLI, sandbox } from '../support/sandbox.ts'

const REMINDER = /^\[Baton\] This session has recorded nothing[^\n]*\n$/
const printedByCommit = (place) => place.run('git', ['commit', '-q', '--allow-empty', '-m', 'Work']).stderr
const noteOf = (repo) => repo.git('notes', '--ref=baton', 'show', 'HEAD')

function project() {
  const repo = sandbox().repo()
  repo.baton('init', '--agent', 'claude-code')
  return repo
}

test('a decision with its alternatives and a dead end reach the note, the log and search, once each', async () => {
  const repo = project()
  const session = claudeSession(repo).prompt('Add a cache').edit('cache.ts')
  expect(session.start()).toMatch(/^\[Baton\] .*record_dead_end/s)
  const { call } = await connect(session.shell)
  await call('decide', { text: 'The cache is SQLite', why: 'It needs no server.', rejected: ['Redis', 'a Map.'] })
  session.shell.baton(
    'decide',
    'The cache is SQLite',
    '--why',
    'It needs no server',
    '--rejected=Redis',
    '--rejected=a Map',
  )
  await call('record_dead_end', { text: 'Dead end: Locking with flock', why: 'NFS ignores it' })
  repo.git('add', '-A')
  expect(printedByCommit(session.shell)).toBe('')
  await session.end()

  const decision = 'The cache is SQLite. Why: It needs no server. Rejected: Redis; a Map.'
  const deadEnd = 'Dead end: Locking with flock. Why: NFS ignores it'
  expect(noteOf(repo).split('\n').slice(1)).toEqual([`Decision: ${decision}`, deadEnd])
  expect(repo.baton('log')).toContain(decision)
  expect(repo.json('search', 'redis')).toHaveLength(1)
  expect(repo.baton('search', 'flock')).toContain('Dead end: Locking with')
})

test("only an agent's first commit reminds it, and what it then records joins that commit", async () => {
  const repo = project()
  const session = claudeSession(repo).prompt('Add a cache').edit('cache.ts')
  session.start('clear')
  expect(printedByCommit(repo)).toBe('')
  repo.git('add', '-A')
  expect(printedByCommit(session.shell)).toMatch(REMINDER)
  session.hook('stop')
  await repo.settle()
  session.shell.baton('decide', 'Entries expire after an hour', '--why', 'prices change')
  session.reply('Done.').hook('stop')
  await repo.settle()
  expect(noteOf(repo)).toContain('Decision: Entries expire after an hour')
  session.start('resume')
  expect(printedByCommit(session.shell)).toBe('')
  await repo.settle()
})

test('the reminder also comes through a hook manager, and in an agent whose shell has no session id', async () => {
  const repo = project()
  const session = claudeSession(repo)
  session.start()
  const managed = () => session.shell.tryBaton('hook', 'git', 'post-commit').stderr
  expect([managed(), managed()]).toEqual([expect.stringMatching(REMINDER), ''])
  repo.hook('gemini-cli', 'session-start', { session_id: 'one', source: 'startup' })
  const gemini = repo.with({ GEMINI_CLI: '1' })
  expect([printedByCommit(gemini), printedByCommit(gemini)]).toEqual([expect.stringMatching(REMINDER), ''])
  await repo.settle()
})

test('one setting turns off the guidance, the reminder and the tools, and a private session is not reminded', async () => {
  const repo = project()
  const hidden = claudeSession(repo).prompt('Draft my resignation')
  hidden.start()
  hidden.shell.baton('private')
  expect(printedByCommit(hidden.shell)).toBe('')

  repo.git('config', 'baton.memory.agentRecords', 'false')
  const session = claudeSession(repo)
  expect([session.start(), printedByCommit(session.shell)]).toEqual(['', ''])
  const { client } = await connect(repo)
  const offered = JSON.stringify([client.getInstructions(), await client.listTools()])
  expect(offered).toContain('"name":"decide"')
  expect(offered).not.toMatch(/record_dead_end|record_correction|unasked/)
  await repo.settle()

  const settings = () => [
    repo.exists('.claude/skills/baton-record'),
    repo.read('.claude/settings.local.json').includes('decide'),
  ]
  expect(settings()).toEqual([true, true])
  repo.baton('uninstall')
  repo.baton('init', '--agent', 'claude-code')
  expect(settings()).toEqual([false, false])
  expect(repo.tryBaton('doctor').stdout).not.toContain('record')
})

test('the guidance is not distilled, wherever a transcript repeats it', async () => {
  const repo = project()
  const guidance = claudeSession(repo).start()
  const session = claudeSession(repo).prompt(`${guidance}\nAdd a cache`).reply(`${guidance}\nThe cache is added.`)
  repo.baton('capture', session.compact(guidance).id)
  const stored = repo.storedText(repo.stored('sessions')[0])
  expect(stored).toContain('Add a cache')
  expect(stored).not.toMatch(/Baton|lasting choice|teammate|record_/)
  await repo.settle()
})

test.runIf(canMount)(
  'where .git is read-only, a shell records through the outbox, and no planted file does',
  async () => {
    const repo = project()
    const session = claudeSession(repo).prompt('Add a cache')
    const sandboxed = (...args) => runReadOnly(session.shell, process.execPath, CLI, ...args)
    expect(sandboxed('decide', 'Unheard', '--why', 'no hook ran').stderr).toContain('MCP tools')
    session.start()
    session.hook('stop')
    await repo.settle()
    expect(sandboxed('decide', 'Use WAL', '--why', 'x', '--supersedes', 'abcdef').status).toBe(1)
    repo.git('config', 'baton.redact.patterns', 'ACME-[0-9]+')
    expect(sandboxed('decide', 'Use WAL', '--why', 'see ACME-1234').stdout).toContain('Accepted')
    expect(repo.git('status', '--porcelain')).toBe('')
    const name = fs.readdirSync(repo.path('.baton/outbox')).find((each) => each.endsWith('.json'))
    const waiting = repo.read(`.baton/outbox/${name}`)
    expect(waiting).not.toContain('ACME-1234')
    repo.write('.baton/outbox/planted.json', waiting.replace(session.id, 'unseen').replace('Use WAL', 'Planted'))
    const outside = repo.write('../outside.json', waiting.replace('Use WAL', 'Linked'))
    fs.symlinkSync(outside, repo.path('.baton/outbox/linked.json'))

    expect(sandboxed('remember', '--correction', 'Ask before pushing').stdout).toContain('Accepted')

    session.hook('stop')
    await repo.settle()
    expect(repo.events().find(({ type }) => type === 'rule.proposed').data.text).toBe('Ask before pushing')
    expect(repo.json('log')).toMatchObject([
      { text: 'Use WAL', agent: 'claude-code', time: JSON.parse(waiting).moment.time },
    ])
    expect(fs.readdirSync(repo.path('.baton/outbox'))).toEqual(['.gitignore', 'linked.json', 'planted.json'])
  },
)
