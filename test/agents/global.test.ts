import fs from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { mcp, prepareAgent, runAgent, say } from './support/agent.ts'

const PROJECT = resolve(import.meta.dirname, '../..')
const DECISION = "I'll use integer cents instead of floats, because floats drift when summed."
const FACT = 'The shop closes on Sundays'
const SKILL = 'baton-flow'

const timesIn = ({ text }, phrase) => text.split(phrase).length - 1

/** One session decides, in words and with a tool, and the next is told each once. */
async function expectMemory(agent, repo, remember = mcp('remember', { text: FACT })) {
  await runAgent(agent, repo, 'Choose how to store prices', [remember, say(DECISION)])
  await repo.settle()
  const { requests } = await runAgent(agent, repo, 'Add the tax rules')
  await repo.settle()
  expect(requests[0].text).toContain('integer cents')
  expect(requests[0].text).toContain(SKILL)
  expect(timesIn(requests[0], FACT)).toBe(1)
  expect(repo.exists('.git/hooks/post-commit')).toBe(true)
}

async function expectNothingIn(agent, repo) {
  const { requests } = await runAgent(agent, repo, 'Choose how to store prices', [say(DECISION)])
  expect(requests[0].text).not.toMatch(/recover_session|\[Baton\]|Baton memory/)
  expect([repo.exists('.git/baton'), repo.tip(), repo.exists(join(repo.home, '.cache/baton/opencode'))]).toEqual([
    false,
    undefined,
    false,
  ])
}

test.each(['claude-code', 'codex', 'gemini-cli', 'opencode', 'copilot-cli'])(
  'after only a global set-up, real %s remembers in a fresh repository, and nowhere else',
  async (agent) => {
    const box = sandbox()
    box.folder('code').baton('init', '--global', '--under', '.', '--agent', agent)
    await expectNothingIn(agent, box.repo('elsewhere'))
    const repo = box.repo('code/app')
    await expectMemory(agent, repo)
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('')
  },
)

const INSTALL = {
  'claude-code': [
    ['claude', 'plugin', 'validate', PROJECT],
    ['claude', 'plugin', 'marketplace', 'add', PROJECT],
    ['claude', 'plugin', 'install', 'baton@baton'],
  ],
  codex: [
    ['codex', 'plugin', 'marketplace', 'add', PROJECT],
    ['codex', 'plugin', 'add', 'baton@baton'],
  ],
  'gemini-cli': [['gemini', 'extensions', 'install', join(PROJECT, 'plugins/gemini-cli'), '--consent']],
}

describe.each(Object.keys(INSTALL))('real %s, with the plugin from its own command,', (agent) => {
  async function withPlugin() {
    const box = sandbox()
    const code = box.folder('code')
    if (agent === 'codex') code.write(join(code.home, '.codex/config.toml'), '[features]\nplugins = true\n')
    const { place } = await prepareAgent(agent, code)
    for (const [program, ...args] of INSTALL[agent]) place.must(program, args, 'y\n')
    return box
  }
  const remember = { ...mcp('remember', { text: FACT }), ofPlugin: true }

  test('remembers in a fresh repository, and keeps to the folders once some are named', async () => {
    const box = await withPlugin()
    const repo = box.repo('code/app')
    await expectMemory(agent, repo, remember)
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('')
    expect(repo.tryBaton('doctor')).toMatchObject({ status: 0, stdout: expect.stringContaining('and seen firing') })

    repo.baton('init', '--global', '--under', '..', '--agent', agent)
    repo.baton('init', '--agent', agent)
    const { requests } = await runAgent(agent, repo, 'Add the tax rules')
    await repo.settle()
    expect(timesIn(requests[0], FACT)).toBe(1)
    await expectNothingIn(agent, box.repo('elsewhere'))
  })

  test('tells the user how to install the program when it is missing', async () => {
    const box = await withPlugin()
    fs.rmSync(join(box.bin, 'git-baton'))
    const { stdout, stderr, requests } = await runAgent(agent, box.repo('code/app'), 'Hello', [], { verbose: true })
    // `codex exec` prints no hook's message, so there the model is asked to pass it on.
    expect(agent === 'codex' ? requests[0].text : stdout + stderr).toContain('run: npm install -g')
  })
})
