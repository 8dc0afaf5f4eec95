import { expect, test } from 'vitest'
import { MEMORY, sandbox } from '../support/sandbox.ts'
import { SECRET } from '../support/secret.ts'
import { PLAN, pass, REQUIREMENTS, refusal, slugsIn, start, statesOf } from './support.ts'

test('a task runs through its gates to the end, each move in one commit with its state', () => {
  const app = sandbox().repo()
  const { id, file } = start(app)
  expect(id).toMatch(/^\d{6}-export-invoices-[0-9a-f]{8}$/)
  expect(refusal(app, 'approve')).toContain('cannot be approved: it is active')
  expect(app.json('flow', 'done').warnings).toEqual([`The output ${file(REQUIREMENTS)} is missing.`])
  expect(app.storedText(`intents/${id}/state.md`)).toContain('- [?] requirements-analysis')
  expect(refusal(app, 'skip', '--reason', 'No time')).toContain('awaiting approval')
  expect(refusal(app, 'reject')).toContain('--feedback')

  app.baton('flow', 'reject', '--feedback', 'Cover refunds')
  expect(app.read(file('state.md'))).toContain('- [R] requirements-analysis')
  expect(app.baton('flow', 'resume')).toContain('Feedback from Alice: Cover refunds')
  app.write(file(REQUIREMENTS), 'R1: refunds\n')
  expect(app.json('flow', 'done').warnings).toEqual([])
  expect(app.git('diff', '--name-only', `${MEMORY}~`, MEMORY).split('\n')).toEqual([
    expect.stringMatching(/audit\/\w+\.jsonl$/),
    `intents/${id}/${REQUIREMENTS}`,
    `intents/${id}/state.md`,
  ])
  expect(app.baton('flow', 'approve')).toContain('approved by Alice')
  expect(app.json('flow', 'resume').guidance).toMatchObject({ lead: 'developer', read: [file(REQUIREMENTS)] })

  app.baton('flow', 'skip', '--reason', 'Only configuration changes')
  expect(pass(app)).toMatchObject({ status: 'completed', currentStage: null })
  expect(refusal(app, 'done')).toContain('is completed')
  expect(app.git('status', '--porcelain')).toBe('')
})

test('start detects the scope in a long description, and asks', () => {
  const app = sandbox().repo()
  const description = `${'The export has been slow for a while and '.repeat(200)}we should clean up the module`
  expect(refusal(app, 'start', description)).toMatch(/Scope: refactor.*--scope quick.*--yes/s)
  expect(app.exists('.baton')).toBe(false)
  expect(app.json('flow', 'start', description, '--yes').scope).toBe('refactor')
  expect(app.json('flow', 'start', 'Add a prefix to labels', '--yes').scope).toBe('task')
  expect(app.json('flow', 'list').map(({ scope, active }) => [scope, active])).toEqual([
    ['task', true],
    ['refactor', false],
  ])
  expect(app.baton('flow', 'start', 'Add a total', '--yes')).toContain('baton flow scope quick')
  expect(app.json('flow', 'scope', 'quick')).toMatchObject({ scope: 'quick', currentStage: 'plan' })
  expect(app.json('flow', 'start', 'A small export', '--yes').scope).toBe('quick')
  expect(app.json('flow', 'start', 'A small export', '--stage', '3.5', '--yes').scope).toBe('task')
})

test('bare flow lists the intents, or gives the four choices', () => {
  const app = sandbox().repo()
  expect(app.baton('flow')).toContain('baton flow start')
  start(app)
  expect(app.baton('flow')).toMatch(/\[-\] requirements-analysis.*flow resume.*flow redo.*flow jump.*flow start/s)
})

test('bad targets are refused with the nearest names', () => {
  const app = sandbox().repo()
  expect(refusal(app, 'jump', '--stage', '3.5')).toContain('No workflow is active')
  expect(refusal(app, 'start', 'x', '--scope', 'bugfx')).toContain('Did you mean bugfix?')
  expect(refusal(app, 'start', 'x', '--scope', 'task', '--stage', '1.1')).toContain('outside the scope task')
  start(app)
  const jump = (...args) => refusal(app, 'jump', '--yes', ...args)
  expect(jump('--stage', 'code-generaton')).toContain('Did you mean code-generation?')
  expect(jump('--stage', '3.10')).toMatch(/no stage "3\.10".*3\.5 code-generation/s)
  expect(jump('--phase', 'constuction')).toContain('Did you mean construction?')
  expect(jump('--phase', 'ideation')).toContain('no stage in the phase ideation')
  expect(jump('--stage', '0.1')).toContain('runs by itself')
  expect(jump('--stage', '3.5', '--phase', '3')).toContain('not both')
})

test('a jump with no intent creates one, and a jump back flags what is stale', () => {
  const app = sandbox().repo()
  const jumped = app.json('flow', 'jump', '--phase', '3', '--scope', 'bugfix', '--yes')
  expect(jumped.currentStage).toBe('code-generation')
  expect(slugsIn(jumped, 'skipped')).toEqual(['reverse-engineering', 'requirements-analysis'])
  pass(app)

  const back = app.json('flow', 'jump', '--stage', 'reverse-engineering', '--yes')
  expect(statesOf(back)).toMatchObject({
    'reverse-engineering': 'active',
    'requirements-analysis': 'pending',
    'code-generation': 'completed',
    'build-and-test': 'pending',
  })
  expect(back.stages.filter(({ stale }) => stale).map(({ slug }) => slug)).toEqual(['code-generation'])
  expect(app.json('flow', 'jump', '--stage', '3.5', '--yes').warnings).toEqual([])
})

test('redo clears only the current stage, and even unsaved work stays in history', () => {
  const app = sandbox().repo()
  const { id, file } = start(app)
  app.write(file(REQUIREMENTS), 'R1\n')
  pass(app)
  app.write(file(PLAN), 'Half a plan\n')
  expect(app.json('flow', 'redo').currentStage).toBe('code-generation')
  expect([app.exists(file(PLAN)), app.exists(file(REQUIREMENTS))]).toEqual([false, true])
  expect(app.stored()).not.toContain(`intents/${id}/${PLAN}`)
  expect(app.git('show', `${MEMORY}~:intents/${id}/${PLAN}`)).toBe('Half a plan')
})

test('scope changes the plan, and close ends an intent until a jump reopens it', () => {
  const app = sandbox().repo()
  start(app, 'feature')
  const narrowed = app.json('flow', 'scope', 'bugfix')
  expect(narrowed.currentStage).toBe('reverse-engineering')
  expect(narrowed.stages.find(({ slug }) => slug === 'intent-capture')).toMatchObject({
    state: 'pending',
    planned: false,
  })
  expect(app.json('flow', 'close', '--abandon', '--reason', 'Withdrawn').status).toBe('abandoned')
  expect(refusal(app, 'done')).toContain('abandoned')
  expect(refusal(app, 'close')).toContain('already abandoned')
  expect(app.json('flow', 'jump', '--stage', '2.1', '--yes').status).toBe('running')
})

test('an ensemble stage resumes from the contributions that exist', () => {
  const app = sandbox().repo()
  const { file } = start(app, 'infra')
  const write = (name, text = 'Agreed\n') => app.write(file(`inception/practices-discovery/${name}.md`), text)
  write('team-practices')
  write('contributions/quality')
  write('contributions/developer')
  write('contributions/devsecops', '')
  const resumed = app.baton('flow', 'resume')
  expect(resumed).toMatch(/1\. Have devsecops.*\n2\. .*interview.*\n3\. .*integration/)
  expect(resumed).not.toMatch(/quality\.md|developer\.md/)
  expect(refusal(app, 'done')).toContain('a contribution is missing from devsecops')
  write('contributions/devsecops')
  expect(statesOf(app.json('flow', 'done'))['practices-discovery']).toBe('awaiting-approval')
})

test('notes, sensors and learnings are recorded, with no secret and no output', () => {
  const app = sandbox().repo()
  start(app)
  expect(refusal(app, 'note', '--kind', 'idea', 'x')).toContain('open-question')
  expect(refusal(app, 'check', 'tests')).toContain('after --')
  app.baton('flow', 'note', '--kind', 'tradeoff', `Polling in ${app.path('src')} with ${SECRET}`)
  const failed = app.tryBaton('flow', 'check', 'tests', '--', 'node', '-e', 'console.log(6 * 70007); process.exit(3)')
  expect(failed).toMatchObject({ status: 3, stdout: expect.stringContaining('420042') })
  expect(JSON.parse(app.baton('flow', 'check', 'lint', '--json', '--', 'echo noise && true')).passed).toBe(true)
  expect(app.tryBaton('flow', 'check', 'types', '--', 'no-such-program', 'x').status).toBe(127)
  app.baton('flow', 'learn', 'Seed after migrating')

  expect(app.storedText('MEMORY.md')).toContain('- Seed after migrating (Alice')
  expect(app.json('flow', 'summary')).toMatchObject({
    memory: { total: 1, tradeoffs: 1 },
    sensors: { total: 3, passed: 1, failed: 2 },
    learnings: { total: 1 },
  })
  for (const unwanted of [SECRET, '420042\n', app.dir]) expect(app.allObjects()).not.toContain(unwanted)

  app.baton('forget', 'Seed after migrating', '--yes')
  expect(app.baton('flow', 'replay')).not.toContain('Seed after')
})
