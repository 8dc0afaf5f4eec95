import { expect, test } from 'vitest'
import { connect } from '../mcp/client.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { GUIDES, QUICK_PLAN, refusal, start, team } from './support.ts'

const atVerify = (place) => start(place, 'quick', '--stage', 'verify')
const requireTests = (place) =>
  place.commit('Require the tests', { [GUIDES]: 'verify:\n  required_checks:\n    tests: test -f mended\n' })

test('done and approve name failed checks, checks older than the code, and open questions', () => {
  const app = sandbox().repo()
  const { file } = atVerify(app)
  expect(app.json('flow', 'done').warnings).toEqual(['No check has been run.'])
  app.baton('flow', 'reject', '--feedback', 'Run the checks')
  app.baton('flow', 'check', 'lint', '--', 'true')
  app.write('new.js', 'untracked\n')
  app.tryBaton('flow', 'check', 'tests', '--', 'false')
  app.baton('flow', 'check', 'types', '--', 'echo done > report.txt')
  const id = app.json('flow', 'note', '--kind', 'open-question', 'Are refunds rows?').id.slice(0, 6)

  // None of these changes the code that `types` ran on.
  app.git('add', '-A')
  app.commit('Add the work')
  app.write(file(QUICK_PLAN), 'Result\n')
  app.baton('flow', 'outcomes')
  const concerns = [
    'The check lint (true) is older than the code: the files have changed since it passed.',
    'The check tests (false) failed with exit code 1.',
    `The question ${id} is still open: Are refunds rows?`,
  ]
  expect(app.json('flow', 'done').warnings).toEqual(concerns)
  const approved = app.baton('flow', 'approve')
  for (const concern of concerns) expect(approved).toContain(concern)
  expect(app.json('flow', 'status').gates.at(-1)).toMatchObject({
    decidedBy: 'Alice',
    rejections: [{ feedback: 'Run the checks' }],
    concerns,
  })
})

test('a required check keeps the gate shut until its own command has passed on this code', () => {
  const app = sandbox().repo()
  requireTests(app)
  atVerify(app)
  expect(refusal(app, 'done')).toContain('The required check tests has not been run')
  expect(app.baton('flow', 'check', 'tests', '--', 'true')).toContain('requires another command')
  expect(refusal(app, 'done')).toContain('another command')
  expect(app.tryBaton('flow', 'check', 'tests').status).toBe(1)
  app.write('mended', 'yes\n')
  app.at('.baton').baton('flow', 'check', 'tests')
  expect(refusal(app, 'override', '--reason', 'Why not')).toContain('No required check')
  expect(app.baton('flow', 'done')).toContain('The required check tests (test -f mended) passed')

  app.write('README.md', 'Edited while the gate was open\n')
  expect(refusal(app, 'approve')).toContain('older than the code')
  app.baton('flow', 'check', 'tests', '--', 'test', '-f', 'mended')
  expect(app.json('flow', 'approve')).toMatchObject({ status: 'completed', warnings: [] })
})

test('an override needs a person and a reason, and ends when the code changes', () => {
  const app = sandbox().repo()
  requireTests(app)
  const { id } = atVerify(app)
  const session = claudeSession(app).prompt('Finish it')
  expect(refusal(app, 'override')).toContain('--reason')
  for (const way of [['override'], ['skip']]) {
    expect(refusal(session.shell, ...way, '--reason', 'Slow')).toContain('cannot waive a required check (tests)')
  }
  session.prompt('Go on without the tests')
  session.shell.baton('flow', 'override', '--reason', 'The test server is down')
  expect(session.shell.baton('flow', 'done')).toContain('A person overrode it')

  app.write('more.js', 'more\n')
  expect(refusal(app, 'approve')).toContain('stays shut')
  expect(refusal(session.shell, 'override', '--reason', 'As before')).toContain('cannot waive')
  app.baton('flow', 'override', '--reason', 'Still down')
  app.baton('flow', 'approve')
  expect(app.json('flow', 'list', '--branch', 'main')).toMatchObject([
    {
      intent: id,
      status: 'completed',
      overrides: [
        { stage: 'verify', checks: ['tests'], reason: 'The test server is down', by: 'Alice through claude-code' },
        { reason: 'Still down', by: 'Alice' },
      ],
    },
  ])
  expect(app.json('flow', 'list', '--branch', 'other')).toEqual([])
  expect(app.baton('flow', 'replay')).toContain('Alice overrode tests at verify: Still down')
})

test('an agent cannot jump past a required check by itself', () => {
  const app = sandbox().repo()
  app.write(GUIDES, 'build:\n  required_checks: [lint]\n')
  start(app, 'quick')
  const { shell } = claudeSession(app).prompt('Hurry')
  expect(refusal(shell, 'jump', '--stage', 'verify', '--yes')).toContain('cannot waive a required check (lint)')
  expect(app.json('flow', 'jump', '--stage', 'verify', '--yes').currentStage).toBe('verify')
})

test('nor can it close the workflow or change its scope, but it can abandon it', () => {
  const app = sandbox().repo()
  app.write(GUIDES, 'plan:\n  required_checks: [lint]\n')
  start(app, 'quick')
  const { shell } = claudeSession(app).prompt('Hurry')
  for (const move of [['close'], ['scope', 'bugfix']])
    expect(refusal(shell, ...move)).toContain('cannot waive a required check (lint)')
  expect(shell.baton('flow', 'close', '--abandon')).toContain('is abandoned')
})

test('a teammate on another branch approves the code that was put up', () => {
  const { alice, bob } = team()
  requireTests(alice)
  alice.git('push', '-q')
  alice.git('switch', '-qc', 'export')
  atVerify(alice)
  alice.write('mended', 'yes\n')
  alice.baton('flow', 'check', 'tests')
  alice.baton('flow', 'done')
  alice.baton('sync')
  bob.git('pull', '-q')
  expect(bob.baton('flow', 'resume')).toContain('last recorded on the branch export')
  expect(bob.json('flow', 'approve')).toMatchObject({ status: 'completed', warnings: [] })
})

test('a question is closed from the command line or through MCP, and its answer is kept', async () => {
  const app = sandbox().repo()
  start(app, 'quick')
  const ask = (text) => app.json('flow', 'note', '--kind', 'open-question', text).id.slice(0, 6)
  ask('Are refunds rows?')
  const id = ask('Are totals rows?')
  expect(refusal(app, 'answer', 'rows', 'Yes')).toMatch(/Several open questions.*refunds.*totals/s)
  expect(refusal(app, 'answer', 'taxes', 'Yes')).toContain('No open question matches')
  app.baton('flow', 'answer', 'REFUNDS', 'Negative', 'ones')
  const resumed = app.baton('flow', 'resume')
  expect(resumed).toContain(`Open questions:\n> - ${id}: Are totals rows? (Alice)\nAnswered`)
  expect(resumed).toContain('Are refunds rows? Answer: Negative ones (Alice)')

  const { call } = await connect(app)
  await call('flow', { action: 'answer', question: id, text: 'No' })
  expect(app.json('flow', 'replay')).toMatchObject({
    openQuestions: [],
    decisions: [expect.stringContaining('Negative ones'), expect.stringContaining('"Are totals rows?": No')],
    summary: { memory: { total: 2, openQuestions: 0, answeredQuestions: 2 } },
  })
})

test('done and approve both say that the plan was never written', () => {
  const app = sandbox().repo()
  start(app, 'quick')
  for (const move of ['done', 'approve']) expect(app.baton('flow', move)).toMatch(/plan\.md is missing/)
})
