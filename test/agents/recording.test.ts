import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { mcp, runAgent, say, shell, write } from './support/agent.ts'

const GUIDANCE = 'This team keeps its reasons in Baton'
const REMINDER = 'This session has recorded nothing'
const DECISION = { text: 'Store prices as integer cents', why: 'floats drift when summed', rejected: ['floats'] }
const RETOLD = "I'll store prices as integer cents instead of floats, because floats drift when summed."
const NOTED = 'Decision: Store prices as integer cents. Why: floats drift when summed. Rejected: floats.'
const COMMIT = 'git add -A && git commit -m "Add prices"'

const timesIn = ({ text }, phrase) => text.split(phrase).length - 1
const linesOfNote = (repo) => repo.git('notes', '--ref=baton', 'show', 'HEAD').split('\n').slice(1)

function project(runner) {
  const repo = sandbox().repo()
  repo.baton('init', '--agent', runner.split('/')[0])
  return repo
}

test.each(['claude-code', 'codex', 'opencode', 'copilot-cli'])(
  "real %s is guided, is reminded once, and its decision reaches the commit's note once",
  async (agent) => {
    const repo = project(agent)
    const script = [
      write('prices.js', 'export const cents = 100\n'),
      shell(COMMIT),
      mcp('decide', DECISION),
      say(RETOLD),
    ]
    const { requests } = await runAgent(agent, repo, 'Add prices', script)
    await repo.settle()
    expect(requests.map((request) => timesIn(request, GUIDANCE))).toEqual([1, 1, 1, 1])
    expect(requests.map((request) => timesIn(request, REMINDER))).toEqual([0, 0, 1, 1])
    expect(linesOfNote(repo)).toEqual([NOTED])
    expect(repo.storedText(repo.stored('sessions')[0])).not.toMatch(/Baton|recorded nothing|lasting choice/)
  },
)

test.each([
  ['claude-code', { unapproved: true }],
  ['codex', { sandbox: 'default' }],
  ['codex/code-mode', { sandbox: 'default' }],
])('real %s records by tool and by shell with no permission but what init gave', async (runner, options) => {
  const repo = project(runner)
  const script = [
    write('prices.js', 'export const cents = 100\n'),
    shell('git-baton decide "Store prices as integer cents" --why "floats drift when summed" --rejected floats'),
    mcp('record_dead_end', { text: 'A decimal library', why: 'it doubles the bundle' }),
    mcp('record_correction', { text: 'Open pull requests as drafts' }),
    ...(options.unapproved ? [mcp('remember', { text: 'This tool is not approved' })] : []),
    say(RETOLD),
  ]
  await runAgent(runner, repo, 'Add prices', script, options)
  await repo.settle()
  expect(repo.exists('.baton')).toBe(false)
  repo.must('sh', ['-c', COMMIT])
  await repo.settle()
  expect(linesOfNote(repo).sort()).toEqual(['Dead end: A decimal library. Why: it doubles the bundle', NOTED])
  const rules = repo.events().filter(({ type }) => /^(rule|memory)\./.test(type))
  expect(rules).toMatchObject([{ type: 'rule.proposed', data: { text: 'Open pull requests as drafts' } }])
})
