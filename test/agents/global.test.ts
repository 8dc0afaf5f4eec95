import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { releasedHooks } from '../support/installed-hooks.ts'
import { sandbox } from '../support/sandbox.ts'
import { mcp, prepareAgent, runAgent, say, shell } from './support/agent.ts'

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

/** Saves what Codex's dialog would when the user approves the start hook in this file. */
function approveStart(place, file, source = file) {
  const { commandWindows, ...handler } = JSON.parse(place.read(file)).hooks.SessionStart[0].hooks[0]
  const hook = Object.fromEntries(Object.entries({ async: false, ...handler }).sort())
  const hash = createHash('sha256')
    .update(JSON.stringify({ event_name: 'session_start', hooks: [hook] }))
    .digest('hex')
  const config = join(place.home, '.codex/config.toml')
  const approval = `[hooks.state."${source}:session_start:0:0"]\ntrusted_hash = "sha256:${hash}"\n`
  place.write(config, `${place.exists(config) ? place.read(config) : ''}\n${approval}`)
}

test.each(['an upgrade of the hooks that it approved', 'a global hook that it approved'])(
  'real Codex needs no new approval for %s, and doctor agrees',
  async (what) => {
    const repo = sandbox().repo('code/app')
    const isUpgrade = what.includes('upgrade')
    if (isUpgrade) repo.write('.codex/hooks.json', releasedHooks('codex'))
    else repo.baton('init', '--global', '--under', '..', '--agent', 'codex')
    approveStart(repo, join(isUpgrade ? repo.dir : repo.home, '.codex/hooks.json'))
    repo.baton('init')
    repo.baton('remember', FACT)
    expect(repo.exists('.codex') && repo.read('.codex/hooks.json').includes('commandWindows')).toBe(isUpgrade)
    expect(repo.tryBaton('doctor').stdout).toContain("approve Baton's hooks (UserPromptSubmit, ")
    const { requests } = await runAgent('codex', repo, 'Add the tax rules', [], { unapproved: true })
    await repo.settle()
    expect(requests[0].text).toContain(FACT)
  },
)

test("real Codex runs a project's hooks where it started, even when it works in a submodule", async () => {
  const box = sandbox()
  const repo = box.repo()
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', box.repo('library').dir, 'library')
  repo.baton('init', '--agent', 'codex')
  fs.rmSync(join(box.bin, 'git-baton'))
  await runAgent('codex', repo, 'Choose how to store prices', [shell('cd library && cat README.md'), say(DECISION)])
  await repo.settle()
  expect(fs.readdirSync(repo.state('fired/codex'))).toEqual(expect.arrayContaining(['file', 'stop', 'session-end']))
})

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

  test.runIf(agent === 'codex')('needs its hooks approved, as doctor says until they are', async () => {
    const repo = (await withPlugin()).repo('code/app')
    repo.baton('remember', FACT)
    expect(repo.tryBaton('doctor').stdout).toContain("approve Baton's hooks")
    approveStart(repo, join(PROJECT, 'plugins/codex/hooks/hooks.json'), 'baton@baton:hooks/hooks.json')
    expect(repo.tryBaton('doctor').stdout).not.toContain("approve Baton's hooks")
    const { requests } = await runAgent(agent, repo, 'Add the tax rules', [], { unapproved: true })
    await repo.settle()
    expect(requests[0].text).toContain(FACT)
  })

  test('tells the user how to install the program when it is missing', async () => {
    const box = await withPlugin()
    fs.rmSync(join(box.bin, 'git-baton'))
    const { stdout, stderr, requests } = await runAgent(agent, box.repo('code/app'), 'Hello', [], { verbose: true })
    // `codex exec` prints no hook's message, so there the model is asked to pass it on.
    expect(agent === 'codex' ? requests[0].text : stdout + stderr).toContain('run: npm run install:global')
  })
})
