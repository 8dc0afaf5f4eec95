import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { SECRET } from '../support/secret.ts'
import { PLAN, pass, REQUIREMENTS, refusal, start, statesOf, team } from './support.ts'

test('a second clone resumes a feature, jumps back, restores a snapshot and prints the same reports', () => {
  const { box, remote, alice, bob, sync } = team()
  const { id, file } = start(alice, 'feature')
  const statement = file('ideation/intent-capture/intent-statement.md')
  alice.write(statement, `Accountants need CSV. The test token is ${SECRET}\n`)
  pass(alice)
  alice.baton('flow', 'jump', '--stage', '2.3', '--reason', 'The need is known', '--yes')
  alice.write(file(REQUIREMENTS), 'R1\n')
  alice.baton('flow', 'note', '--kind', 'interpretation', 'CSV means RFC 4180')
  pass(alice)
  alice.baton('flow', 'jump', '--phase', 'construction', '--yes')
  const inConstruction = alice.tip()
  sync()

  bob.baton('flow', 'resume', id)
  expect(bob.json('flow', 'status')).toEqual(alice.json('flow', 'status'))
  expect(bob.read(file('state.md'))).toBe(alice.read(file('state.md')))
  expect(bob.read(statement)).toMatch(/^Accountants need CSV/)
  expect(bob.allObjects()).not.toContain(SECRET)

  expect(bob.json('flow', 'jump', '--stage', 'intent-capture', '--yes').stale).toEqual(['requirements-analysis'])
  bob.write(file(REQUIREMENTS), 'Rewritten\n')
  expect(bob.json('flow', 'resume', '--at', inConstruction)).toMatchObject({
    currentStage: 'functional-design',
    warnings: [],
  })
  expect(bob.read(file(REQUIREMENTS))).toBe('R1\n')
  bob.baton('sync')
  alice.baton('sync')

  const carol = box.clone(remote, 'carol', { person: 'Carol' })
  const reportsOf = (place) => [
    ...['cost', 'replay', 'outcomes'].map((report) => place.baton('flow', report)),
    place.read('OUTCOMES.md'),
  ]
  const refs = carol.git('for-each-ref')
  const reports = reportsOf(carol)
  expect([reportsOf(alice), reportsOf(bob)]).toEqual([reports, reports])
  expect(reports[1]).toMatch(/Alice approved intent-capture.*The need is known.*RFC 4180.*Bob restored/s)
  expect(carol.git('for-each-ref')).toBe(refs)
  expect(carol.git('status', '--porcelain', '--ignored')).toBe('?? OUTCOMES.md')
})

test('resume --at takes a code commit, can be undone, and checks out code only from a clean tree', () => {
  const app = sandbox().repo()
  const before = app.git('rev-parse', 'HEAD')
  app.commit('Prepare')
  const { file } = start(app)
  pass(app)
  app.write(file(PLAN), 'Plan one\n')
  app.baton('capture')
  const first = app.commit('Export', { 'export.js': 'one\n' })
  app.write(file(PLAN), 'Plan two\n')
  pass(app)
  app.commit('Improve', { 'export.js': 'two\n' })

  expect(refusal(app, 'resume', '--at', 'nonsense')).toContain('is not a commit')
  expect(refusal(app, 'resume', '--at', before)).toContain('had not started')
  app.write('export.js', 'dirty\n')
  expect(refusal(app, 'resume', '--at', first, '--code')).toContain('export.js')
  app.git('checkout', '--', '.')

  const said = app.baton('flow', 'resume', '--at', first, '--code')
  expect(said).toContain('3.5 code-generation (active)')
  expect([app.read(file(PLAN)), app.read('export.js')]).toEqual(['Plan one\n', 'one\n'])
  expect(app.git('branch', '--show-current')).toMatch(/^flow-/)

  const [, undo] = said.match(/To undo it: baton flow resume --at (\w+)/)
  expect(app.json('flow', 'resume', '--at', undo).currentStage).toBe('build-and-test')
  expect(app.read(file(PLAN))).toBe('Plan two\n')
})

test('jump --restore goes back to the moment that the stage last began', () => {
  const app = sandbox().repo()
  const { file } = start(app)
  expect(refusal(app, 'jump', '--stage', '3.5', '--restore', '--yes')).toContain('never begun')
  app.write(file(REQUIREMENTS), 'R1\n')
  pass(app)
  app.write(file(REQUIREMENTS), 'R1, bent to fit the code\n')
  app.write(file(PLAN), 'Plan\n')
  pass(app)

  expect(refusal(app, 'jump', '--stage', '3.5', '--restore')).toMatch(/put back.*requirements\.md.*removed.*plan\.md/s)
  const restored = app.json('flow', 'jump', '--stage', '3.5', '--restore', '--yes')
  expect(statesOf(restored)).toMatchObject({ 'code-generation': 'active', 'build-and-test': 'pending' })
  expect([app.read(file(REQUIREMENTS)), app.exists(file(PLAN))]).toEqual(['R1\n', false])
})

test('the preview of a restore names the unsaved work that it replaces', () => {
  const app = sandbox().repo()
  const { file } = start(app)
  app.write(file(REQUIREMENTS), 'R1\n')
  pass(app)
  app.write(file(REQUIREMENTS), 'R2\n')
  app.write(file(PLAN), 'Plan\n')
  const jump = ['flow', 'jump', '--stage', '3.5', '--restore']
  expect(app.json(...jump, '--dry-run')).toMatchObject({ restored: [REQUIREMENTS], removed: [PLAN] })
  app.baton(...jump, '--yes')
  expect([app.read(file(REQUIREMENTS)), app.exists(file(PLAN))]).toEqual(['R1\n', false])
})

test('the reason for a jump --restore is told in the replay', () => {
  const app = sandbox().repo()
  start(app)
  pass(app)
  app.baton('flow', 'jump', '--stage', 'requirements-analysis', '--restore', '--reason', 'The need changed', '--yes')
  expect(app.baton('flow', 'replay')).toMatch(/restored the state of .*began \(The need changed\)/)
})
