import { describe, expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { fillContext, mcp, prepareAgent, runAgent, say, shell, write } from './support/agent.ts'

const FIRST_DECISION = "I'll use integer cents instead of floats, because floats drift when summed."
const SECOND_DECISION = "I'll use a lookup table instead of a formula, because the tax bands change yearly."

const timesIn = ({ text }, phrase) => text.split(phrase).length - 1

function setUp(...agents) {
  const repo = sandbox().repo()
  repo.baton('init', '--yes', ...agents.flatMap((agent) => ['--agent', agent.split('/')[0]]))
  return repo
}

describe.each([
  ['claude-code', 'codex'],
  ['codex', 'claude-code'],
  ['codex/code-mode', 'claude-code'],
  ['gemini-cli', 'claude-code'],
  ['opencode', 'claude-code'],
  ['copilot-cli', 'claude-code'],
])('real %s', (runner, other) => {
  const [agent] = runner.split('/')

  test(`hears a decision made in ${other}, and is captured with its commit`, async () => {
    // With --team, Claude Code's hooks are also in the settings that Copilot CLI runs.
    const repo = setUp(agent, other)
    repo.baton('init', '--yes', '--team', '--agent', other)
    await runAgent(other, repo, 'Choose how to store prices', [say(FIRST_DECISION)])
    await repo.settle()
    repo.baton('remember', 'The shop closes on Sundays')

    const { requests } = await runAgent(runner, repo, 'Add the tax rules', [
      write('tax.js', 'export const bands = []\n'),
      shell('git add tax.js && git commit -m "Add tax bands"'),
      shell('git-baton diary "Written from the shell"'),
      mcp('remember', { text: 'Written over MCP' }),
      say(SECOND_DECISION),
    ])
    await repo.settle()

    expect(requests[0].text).toContain('integer cents')
    expect(requests.map((request) => timesIn(request, 'closes on Sundays'))).toEqual([1, 1, 1, 1, 1])
    const sessions = repo.json('list')
    expect(sessions).toMatchObject([agent, other].map((name) => ({ agent: name, status: 'distilled' })))
    const shown = repo.baton('show', sessions[0].name)
    for (const text of ['Add the tax rules', 'lookup table', 'tax.js']) expect(shown).toContain(text)
    expect(shown).not.toContain('closes on Sundays')
    expect(repo.baton('why', 'HEAD')).toContain(sessions[0].name)
    for (const text of ['Written from the shell', 'Written over MCP']) {
      const written = repo.events().find((event) => JSON.stringify(event).includes(text))
      expect(written).toMatchObject({ agent, session: sessions[0].name })
    }
  })
})

test.each(['claude-code', 'codex', 'opencode'])('real %s is briefed again, once, after it compacts', async (agent) => {
  const repo = setUp(agent)
  repo.baton('remember', 'The shop closes on Sundays')
  const script = [say(FIRST_DECISION), shell('echo one'), fillContext(), shell('echo two')]
  const { requests } = await runAgent(agent, repo, 'Choose how to store prices', script)
  await repo.settle()
  expect(requests.at(-1).text).toContain('The earlier work was summarised')
  expect(requests.at(-1).text).toContain('integer cents')
  expect(timesIn(requests.at(-1), 'closes on Sundays')).toBe(1)
})

test.each(['codex', 'gemini-cli', 'opencode', 'copilot-cli'])(
  'real %s has the brief once on a resume',
  async (agent) => {
    const repo = setUp(agent)
    repo.baton('remember', 'The shop closes on Sundays')
    await runAgent(agent, repo, 'Choose how to store prices', [say(FIRST_DECISION)])
    await repo.settle()
    const { requests } = await runAgent(agent, repo, 'Add the tax rules', [say(SECOND_DECISION)], { resume: true })
    await repo.settle()
    expect(timesIn(requests[0], 'closes on Sundays')).toBe(1)
    expect(repo.stored('sessions').map((path) => repo.storedText(path))).toEqual([
      expect.stringContaining('lookup table'),
    ])
  },
)

test('real Codex skips hooks that are not approved: doctor says so, and the session is not lost', async () => {
  const repo = setUp('codex')
  repo.baton('remember', 'The shop closes on Sundays')
  const { requests } = await runAgent('codex', repo, 'Store the prices', [say(FIRST_DECISION)], { unapproved: true })
  expect(requests[0].text).not.toContain('closes on Sundays')
  expect(repo.tryBaton('doctor').stdout).toMatch(/although the agent has run here.*approve Baton's hooks/s)
  expect(repo.baton('recover')).toContain('integer cents')
})

test("a command belongs to real Codex when that runs in real Claude Code's shell", async () => {
  const repo = setUp('claude-code', 'codex')
  const { place } = await prepareAgent('codex', repo, [shell('git-baton diary "Written inside"')])
  await runAgent('claude-code', place, 'Ask Codex', [
    shell('codex exec --trust --dangerously-bypass-hook-trust -s danger-full-access "Write the diary" </dev/null'),
  ])
  await repo.settle()
  expect(repo.events().find((event) => JSON.stringify(event).includes('Written inside')).agent).toBe('codex')
})

test('real Gemini CLI is briefed again after a compression, which has no event', async () => {
  const repo = setUp('gemini-cli')
  repo.baton('remember', 'The shop closes on Sundays')
  // It compresses only whole turns.
  await runAgent('gemini-cli', repo, 'Choose how to store prices', [say(FIRST_DECISION)])
  await runAgent('gemini-cli', repo, 'Count', [fillContext(), shell('echo one')], { resume: true })
  const { requests } = await runAgent('gemini-cli', repo, 'Add the tax rules', [], { resume: true })
  await repo.settle()
  expect(requests[0].text).toContain('The earlier work was summarised')
  expect(timesIn(requests[0], 'closes on Sundays')).toBe(1)
})
