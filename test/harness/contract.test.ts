import fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { HARNESSES } from '../../src/harness/registry.ts'
import { CLI, sandbox } from '../support/sandbox.ts'
import { DIALECTS } from './dialects.ts'
import { simulate } from './simulate.ts'

const FACT = 'Prices are stored in whole cents'
const DECISION = "I'll use integer cents instead of floats, because floats drift when summed."

const storedSessions = (repo) => repo.stored('sessions').map((path) => repo.storedText(path))

test('the contract covers every harness', () => {
  expect(Object.keys(DIALECTS)).toEqual(HARNESSES.map(({ name }) => name))
})

describe.each(HARNESSES)('$name', ({ name, label, tested, briefLimit }) => {
  const dialect = DIALECTS[name]

  test('init finds it and sets up hooks, MCP and skills, once, and uninstall takes them away', () => {
    const box = sandbox()
    const repo = box.repo()
    fs.writeFileSync(join(box.bin, name === 'cursor' ? 'cursor-agent' : dialect.program), '', { mode: 0o755 })
    const files = () => fs.readdirSync(repo.dir, { recursive: true }).filter((path) => !/^\.git($|\/)/.test(path))
    const before = files()

    expect(repo.baton('init', '--yes')).toContain(label)
    const hooks = repo.read(dialect.hooksIn)
    expect(hooks).toContain(`git-baton hook ${name} `)
    expect(repo.read(dialect.mcpIn)).toMatch(/"git-baton"[^}]*"mcp"/)
    expect(repo.read(`${dialect.skillsIn}/recover/SKILL.md`)).toContain('git-baton recover')
    expect(repo.git('status', '--porcelain')).toBe('')
    expect(/untested/i.test(repo.tryBaton('doctor').stdout)).toBe(!tested)

    repo.baton('init', '--yes')
    expect(repo.read(dialect.hooksIn)).toBe(hooks)
    repo.baton('uninstall', '--yes')
    expect(files()).toEqual(before)
  })

  test('its hooks capture a session, as this agent, with its commit and without tool output or secrets', async () => {
    const repo = sandbox().repo()
    const session = simulate(name, repo)
    session.start()
    repo.write('prices.js', 'export const cents = 100\n')
    repo.git('add', 'prices.js')
    // Some agents turn git's hooks off, so only the transcript tells of the commit.
    const output = repo.git('-c', 'core.hooksPath=/dev/null', 'commit', '-m', 'Store prices in cents')
    session.work({
      prompt: 'Store the prices, in postgres://app:hunter2secret@db/shop',
      command: 'git commit -m "Store prices in cents"',
      output: `${output}\nOUTPUT-MARKER`,
      reply: DECISION,
    })
    await session.end()

    expect(repo.json('list')).toMatchObject([{ id: session.id, agent: name, status: 'distilled' }])
    const [stored] = storedSessions(repo)
    for (const text of ['Store the prices', 'integer cents', 'prices.js']) expect(stored).toContain(text)
    expect(repo.allObjects()).not.toMatch(/OUTPUT-MARKER|hunter2secret/)
    expect(stored).not.toContain(repo.dir)
    expect(repo.baton('why', 'HEAD')).toContain(repo.json('list')[0].name)
  })

  test('its sessions are found with no hook, here and below but not next door, and distil from a file', () => {
    const box = sandbox()
    const repo = box.repo()
    simulate(name, box.repo('app-2')).work({ prompt: 'Work next door' })
    repo.write('web/index.html', '')
    const session = simulate(name, repo.at('web'))
    session.work({ reply: DECISION })

    expect(repo.json('list')).toMatchObject([{ id: session.id, agent: name, status: 'pending' }])
    expect(repo.baton('recover')).toContain('integer cents')
    expect(box.folder('elsewhere').baton('distill', session.path)).toContain('integer cents')
  })

  test('records and payloads from a newer version cost only themselves, and doctor says so', () => {
    const repo = sandbox().repo()
    repo.baton('init', '--agent', name)
    const strange = '{"session_id":7,"sessionId":{},"workspacePaths":1,"workspace_roots":[0]}'
    expect(repo.run(process.execPath, [CLI, 'hook', name, 'stop'], strange)).toMatchObject({ status: 0, stderr: '' })
    const session = simulate(name, repo)
    session.work({ prompt: 'Store the prices' })
    session.append({ type: 'hologram', payload: { type: 'hologram' }, data: {} })
    session.work({ prompt: 'Go on', reply: DECISION })

    expect(repo.baton('recover')).toContain('integer cents')
    expect(repo.tryBaton('doctor').stdout).toMatch(/payload of stop named no session.*\b1 of \d+ records/s)
  })

  test('the brief reaches the model once at the start and once after each compaction', async () => {
    const repo = sandbox().repo()
    repo.baton('remember', FACT)
    const session = simulate(name, repo)
    const [brief, ...repeats] = session.start()
    expect(brief).toContain(FACT)
    expect(brief.length).toBeLessThanOrEqual(briefLimit)
    expect(repeats).toEqual([])
    session.work({ prompt: 'Migrate the ledger table' })
    expect(session.fire('prompt')).toEqual([])

    for (const warned of dialect.compaction ? [true, false] : []) {
      expect(session.compact({ warned })).toEqual([expect.stringContaining('Migrate the ledger table')])
      expect(session.fire('prompt')).toEqual([])
    }
    await session.end()
  })

  test.runIf(tested)('a clear brings no brief, and recover returns the cleared session', async () => {
    const repo = sandbox().repo()
    repo.baton('remember', FACT)
    const cleared = simulate(name, repo)
    cleared.start()
    cleared.work({ reply: DECISION })
    await cleared.end(name === 'copilot-cli' ? 'user_exit' : 'clear')

    const next = simulate(name, repo, { pid: cleared.pid })
    expect([...next.start('clear'), ...next.fire('prompt')]).toEqual([])
    next.work({ prompt: 'What were we doing with the tax rules?' })
    expect(next.shell.baton('recover')).toContain('integer cents')
    await next.end()
    expect(simulate(name, repo).start()).toHaveLength(1)
    await repo.settle()
  })

  test("a command in its shell belongs to its session, also inside another agent's shell", async () => {
    const repo = sandbox().repo()
    const outer = simulate(name === 'codex' ? 'copilot-cli' : name === 'claude-code' ? 'codex' : 'claude-code', repo)
    outer.start()
    const inner = simulate(name, outer.shell)
    inner.start()
    inner.shell.baton('diary', 'Written inside')
    outer.shell.baton('diary', 'Written outside')
    await repo.settle()

    const writerOf = (text) => repo.events().find((event) => JSON.stringify(event).includes(text)).agent
    expect(writerOf('Written inside')).toBe(name)
    expect(writerOf('Written outside')).not.toBe(name)
  })
})

test.each([
  ['copilot-cli', { COPILOT_CLI: '1' }, {}],
  ['cursor', {}, { cursor_version: '2.0' }],
])("when %s also runs Claude Code's hooks, it is briefed and captured once, as itself", async (name, env, extra) => {
  const repo = sandbox().repo()
  repo.baton('remember', FACT)
  const session = simulate(name, repo)
  session.work({ reply: DECISION })
  const payload = { session_id: session.id, cwd: repo.dir, ...extra }
  expect(repo.with(env).hook('claude-code', 'session-start', payload)).toBe('')
  repo.with(env).hook('claude-code', 'session-end', { ...payload, transcript_path: session.path })
  await session.end()
  expect(repo.json('list')).toMatchObject([{ agent: name }])
})

test('calls that mean nothing new are ignored', async () => {
  const repo = sandbox().repo()
  repo.baton('remember', FACT)
  const [gemini, kiro] = ['gemini-cli', 'kiro'].map((name) => simulate(name, repo))
  for (const session of [gemini, kiro]) expect(session.start()).toHaveLength(1)
  gemini.fire('pre-compact', { trigger: 'auto' })
  expect(gemini.fire('prompt')).toEqual([])
  expect(kiro.start()).toEqual([])
  await repo.settle()
})
