import { expect, test } from 'vitest'
import { alicesTeam } from '../support/team.ts'
import { GUIDES, QUICK_PLAN } from '../workflow/support.ts'
import { mcp, runAgent, say, shell, write } from './support/agent.ts'

const REQUEST = '/baton-flow Add a total to the invoice. Do not add dependencies.'
const QUESTION = 'Do refunds count towards the total?'
const PLAN = '## Constraints\n- Use only the standard library.\n## Steps\n- [ ] Write total.js\n'
const CODE = 'console.log([1, 2].reduce((a, b) => a + b))\n'

/** Claude Code starts the workflow through its skill, and stops at the gate of the plan. */
async function planned() {
  const { alice, join } = alicesTeam({ [GUIDES]: 'verify:\n  required_checks:\n    tests: node total.js\n' })
  alice.baton('init', '--agent', 'claude-code')
  alice.baton('remember', 'Amounts are integer cents')
  const { requests } = await runAgent('claude-code', alice, REQUEST, [
    shell('git-baton flow start "Add a total to the invoice" --scope quick'),
    // The intent's id is not known when the script is written.
    shell(`cd .baton/work/*/quick/plan && printf '%s' '${PLAN}' > plan.md`),
    mcp('flow', { action: 'note', kind: 'open-question', text: QUESTION }),
    mcp('flow', { action: 'done' }),
    say('The plan is ready.'),
  ])
  await alice.settle()
  expect(requests[0].text).toContain("Run Baton's workflow with the user")
  expect(requests[1].text).toMatch(/> - Amounts are integer cents.*Template for plan\.md/s)
  expect(requests.at(-1).text).toContain(`is still open: ${QUESTION}`)
  return { alice, join }
}

test('Claude Code takes a quick workflow from start to end', async () => {
  const { alice } = await planned()
  const turn = async (prompt, script) => {
    const { requests } = await runAgent('claude-code', alice, prompt, script, { resume: true })
    await alice.settle()
    return requests.map(({ text }) => text)
  }
  const told = await turn('Approved. Refunds do not count.', [
    mcp('flow', { action: 'answer', question: 'refunds', text: 'They do not' }),
    mcp('flow', { action: 'approve' }),
    write('total.js', CODE),
    mcp('flow', { action: 'done' }),
    mcp('flow', { action: 'done' }),
    mcp('flow', { action: 'override', text: 'It is surely fine' }),
    shell('git-baton flow check tests'),
    mcp('flow', { action: 'done' }),
    say('It is verified.'),
  ])
  expect(told[4]).toContain('Get `baton flow check tests` to pass')
  expect(told[5]).toContain('The gate of verify stays shut')
  expect(told[6]).toContain('cannot waive a required check')
  expect(told[8]).toContain('The required check tests (node total.js) passed')

  await turn('Approved', [mcp('flow', { action: 'approve' })])
  const { tokens, ...summary } = alice.json('flow', 'summary')
  expect(summary).toMatchObject({
    status: 'completed',
    work: { stages: { total: 3, completed: 3 } },
    gates: { approved: 2, overridden: 0 },
    artifacts: 1,
  })
  expect(Object.keys(tokens.byStage)).toEqual(['plan', 'build', 'verify'])
  // Building took two requests of 1,000 tokens. The agent writes its transcript in the background, so the request that
  // makes a move may count on either side of it.
  expect([1000, 2000, 3000]).toContain(tokens.byStage.build.input)
})

test('Codex takes it over in another clone, with the open question and the constraints', async () => {
  const { alice, join } = await planned()
  alice.baton('flow', 'approve')
  alice.baton('sync')
  const bob = join()
  bob.baton('init', '--agent', 'codex')
  bob.baton('sync')

  const { requests } = await runAgent('codex', bob, 'Carry on with the workflow. Refunds do not count.', [
    mcp('flow', { action: 'resume' }),
    shell(`cat .baton/work/*/${QUICK_PLAN}`),
    mcp('flow', { action: 'answer', question: 'refunds', text: 'They do not' }),
    write('total.js', CODE),
    mcp('flow', { action: 'done' }),
    shell('git-baton flow check tests'),
    mcp('flow', { action: 'done' }),
    say('It is verified.'),
  ])
  await bob.settle()
  const resumed = JSON.stringify(requests[1].body.input.at(-1).output)
  for (const told of ['5.2 build', QUESTION, 'Do not add dependencies', 'Amounts are integer cents', QUICK_PLAN])
    expect(resumed).toContain(told)
  expect(requests[2].text).toContain('Use only the standard library')
  expect(bob.json('flow', 'approve')).toMatchObject({ status: 'completed', warnings: [] })
  const { tokens, people } = bob.json('flow', 'summary')
  expect([people, tokens.sessions, Object.keys(tokens.byStage)]).toEqual([
    ['Alice', 'Bob'],
    2,
    ['plan', 'build', 'verify'],
  ])
})
