import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { APPROVALS, codexConfigWith } from '../harness/codex-approvals.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { read, runAgent, say, write } from './support/agent.ts'

const AT_PROMPT = 'exportLedger times out'
const AT_READ = 'integer cents'
const AT_EDIT = 'Keep the tax bands sorted'

const timesIn = ({ text }, phrase) => text.split(phrase).length - 1

/** The brief is off, so that all that the model hears came from the prompt hook or the file hook. */
function withMemory(agent) {
  const repo = sandbox().repo()
  repo.baton('init', '--yes', '--agent', agent)
  repo.git('config', 'baton.memory.loadOnStart', 'false')
  repo.commit('Add prices', { 'prices.js': 'export const total = 0\n' })
  const earlier = claudeSession(repo).prompt('Find out why the nightly job is slow')
  earlier.reply(
    `The root cause is that ${AT_PROMPT} on the replica, because the ledger table has no index on its date.`,
  )
  repo.baton('decide', `In prices.js, amounts are ${AT_READ}`, '--why', 'floats drift')
  repo.baton('remember', `${AT_EDIT} (applies to \`tax.js\`)`)
  repo.baton('capture', earlier.path)
  fs.rmSync(earlier.path)
  return repo
}

const SCRIPT = [
  read('prices.js'),
  read('prices.js'),
  write('tax.js', 'export const bands = []\n'),
  say('I added the bands.'),
]
const PROMPT = 'Why does exportLedger fail on the replica?'

test.each(['claude-code', 'codex', 'codex/code-mode', 'gemini-cli', 'opencode', 'copilot-cli'])(
  'real %s is told once at the prompt, at a read and at an edit, and none of it is stored again',
  async (runner) => {
    const repo = withMemory(runner.split('/')[0])
    const { requests } = await runAgent(runner, repo, PROMPT, SCRIPT)
    await repo.settle()

    expect(requests.map((request) => timesIn(request, AT_PROMPT))).toEqual([1, 1, 1, 1])
    expect(requests.map((request) => timesIn(request, AT_READ))).toEqual([0, 1, 1, 1])
    expect(requests.map((request) => timesIn(request, AT_EDIT))).toEqual([0, 0, 0, 1])
    const stored = repo.baton('show', repo.json('list')[0].name)
    expect(stored).toContain('fail on the replica')
    expect(stored).not.toMatch(new RegExp([AT_PROMPT, AT_READ, AT_EDIT, 'bear on this prompt'].join('|')))
  },
)

test('real Codex runs the file hook under the approval that doctor looks for', async () => {
  const repo = withMemory('codex')
  repo.write(join(repo.home, '.codex/config.toml'), codexConfigWith(repo.dir, APPROVALS))
  const { requests } = await runAgent('codex', repo, PROMPT, [read('prices.js')], { unapproved: true })
  await repo.settle()
  expect(requests.at(-1).text).toContain(AT_READ)
})
