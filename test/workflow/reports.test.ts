import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { pass, REQUIREMENTS, refusal, start } from './support.ts'

test('before any workflow each report says so and writes nothing', () => {
  const app = sandbox().repo()
  for (const report of ['summary', 'cost', 'replay', 'outcomes']) {
    expect(app.baton('flow', report)).toMatch(/no session data yet.*flow start/)
  }
  expect([app.tip(), app.git('status', '--porcelain', '--ignored')]).toEqual([undefined, ''])
})

test('the summary counts stage outcomes by phase, and outcomes asks before replacing edits', () => {
  const app = sandbox().repo()
  const { file } = start(app, 'bugfix')
  app.baton('flow', 'skip', '--reason', 'The code is known')
  app.write(file(REQUIREMENTS), 'Refunds are negative rows\n')
  pass(app)
  const none = { completed: 0, skipped: 0, inProgress: 0, pending: 0, stale: 0 }
  expect(app.json('flow', 'summary').byPhase).toEqual({
    initialization: { ...none, total: 3, completed: 3 },
    inception: { ...none, total: 2, completed: 1, skipped: 1 },
    construction: { ...none, total: 2, inProgress: 1, pending: 1 },
  })
  expect(app.baton('flow', 'cost')).toMatch(/Stages +1 of 4 completed, 1 skipped, 1 in progress, 1 pending/)

  app.baton('flow', 'outcomes')
  const written = app.read('OUTCOMES.md')
  expect(written).toMatch(/approved by Alice.*Refunds are negative rows.*The code is known/s)
  app.write('OUTCOMES.md', written.replaceAll('\n', '\r\n'))
  app.baton('flow', 'outcomes')
  app.write('OUTCOMES.md', `${written}My addition\n`)
  expect(refusal(app, 'outcomes')).toContain('--yes')
  expect(app.read('OUTCOMES.md')).toContain('My addition')
  app.baton('flow', 'outcomes', '--yes')
  expect(app.read('OUTCOMES.md')).toBe(written)
})

test('replay and outcomes tell the decisions that were recorded during the workflow, and no others', () => {
  const app = sandbox().repo()
  const decide = (text, ...more) => app.json('decide', text, '--why', 'Finance asked', ...more).id
  decide('Made before')
  const { id } = start(app)
  const first = decide('Use tabs')
  decide('Use commas', '--supersedes', first)
  app.baton('forget', decide('Taken back'), '--yes')
  app.baton('flow', 'close')
  decide('Made after')
  start(app)
  decide('Made in another')

  const told = app.json('flow', 'replay', id).decisions
  expect(told.map((line) => line.replace(/, [\d-]+\)$/, ')'))).toEqual([
    'superseded: Use tabs. Why: Finance asked (Alice, requirements-analysis)',
    'decided: Use commas. Why: Finance asked (Alice, requirements-analysis)',
  ])
  app.baton('flow', 'outcomes', id)
  expect(app.read('OUTCOMES.md')).toContain(told[1])
})
