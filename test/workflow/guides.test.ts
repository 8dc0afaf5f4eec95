import fs from 'node:fs'
import { resolve } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { UserError } from '../../src/util/errors.ts'
import { defaultGraph } from '../../src/workflow/graph/load.ts'
import { guidanceOf } from '../../src/workflow/guidance.ts'
import { guideOf } from '../../src/workflow/guides/load.ts'
import { parseGuides } from '../../src/workflow/guides/parse.ts'
import { currentStage, foldIntent } from '../../src/workflow/state/intent.ts'
import frozen from '../fixtures/format-1.json' with { type: 'json' }
import { sandbox } from '../support/sandbox.ts'
import { GUIDES, pass, QUICK_PLAN, refusal, start } from './support.ts'

const { graph } = defaultGraph()
const [, EXAMPLE] = fs.readFileSync('docs/guides/workflows.md', 'utf8').match(/```yaml\n(.*?)```/s)
const parse = (text) => parseGuides(text, 'guides', () => graph.stages)

test('every built-in stage has its questions, what done means, and a template for each output', () => {
  for (const stage of graph.stages.filter(({ automatic }) => !automatic)) {
    const { questions, done, templates } = guideOf(stage, new Map())
    expect(Math.min(questions.length, done.length), stage.slug).toBeGreaterThan(0)
    expect([...templates.keys()], stage.slug).toEqual(stage.outputs.map(({ name }) => name))
  }
})

test.each(graph.scopes.map(({ name }) => name))('the scope %s asks for no input that it does not make', (scope) => {
  const events = []
  const files = []
  function move(type, data) {
    const clock = events.length
    events.push({ id: `e${clock}`, type, clock, author: 'A', data: { ...data, after: events.at(-1)?.id } })
    return foldIntent('id', graph, events)
  }
  let intent = move('intent.started', { description: 'Work', scope })
  for (let stage = currentStage(intent); stage; stage = currentStage(intent)) {
    expect(guidanceOf(intent, files).missingInputs, stage.slug).toEqual([])
    files.push(...stage.outputs.filter(({ optional }) => !optional).map(({ path }) => path))
    intent = move('stage.done', { stage: stage.slug })
    if (stage.gate) intent = move('stage.approved', { stage: stage.slug })
  }
  if (scope === 'quick') expect(files).toEqual([QUICK_PLAN])
  else expect(files.length).toBeGreaterThan(10)
})

test("a team's file replaces what it names, and a fault in it is reported and opens no gate", () => {
  const app = sandbox().repo()
  const { file } = start(app, 'quick')
  expect(app.baton('flow', 'resume')).toMatch(/Ask the user.*off limits.*Template for plan\.md:\n {4}## Goal/s)
  app.write(GUIDES, Buffer.from(`\ufeff${EXAMPLE.replaceAll('\n', '\r\n')}`, 'utf16le'))
  expect(app.json('flow', 'resume').guidance).toMatchObject({
    questions: ['Does this need a feature flag?'],
    doneWhen: [expect.stringContaining('could build it from the plan'), expect.any(String)],
    templates: [{ path: file(QUICK_PLAN), text: '## Ticket\n## Steps\n## Rollback' }],
  })

  app.write(GUIDES, EXAMPLE.replace('verify:', 'verfy:'))
  const fault = /\.baton\/stages\.yaml, line \d+: there is no stage "verfy"\.\sDid you mean verify\?/
  expect(refusal(app, 'done')).toMatch(fault)
  expect(refusal(app, 'start', 'More', '--yes')).toMatch(fault)
  expect(app.baton('flow', 'resume')).toMatch(fault)
})

test.each([
  ['verify:\n  required_check: [tests]', 'line 2: "required_check" is not a key'],
  ['verify:\n  required_checks: tests', 'line 2: "required_checks" must be a list of names'],
  ['verify:\n  required_checks: [npm test]', 'line 2: "npm test" cannot be the name of a check'],
  ['verify:\n  required_checks: [[tests]]', 'line 2: "required_checks" must be a list of names'],
  ['plan:\n  done:\n    - Tested: yes', 'line 3: each of "done" must be text: put a line that has a colon in quotes'],
  ['plan:\n  templates:\n    design: Text', 'line 3: the stage plan has no output "design"'],
  ['plan:\n  templates:\n    plan: ## Goal', 'line 3: "plan" must not be empty'],
  ['- plan', 'line 1: the file must map the slugs of stages'],
])('a fault is reported with its line (%#)', (text, message) => {
  expect(() => parse(text)).toThrow(`guides, ${message}`)
})

test('required checks are a list or a mapping, and a file of comments says nothing', () => {
  const checks = (text) => parse(`verify:\n  required_checks:${text}`).get('verify').requiredChecks
  const expected = [{ name: 'tests', command: 'npm test' }, { name: 'lint' }]
  expect(checks('\n    tests: npm test\n    lint:')).toEqual(expected)
  expect(checks('\n    - tests: npm test\n    - lint')).toEqual(expected)
  expect(parse('# Nothing yet\n').size).toBe(0)
})

test('any damage to the file gives guides or an error with a line', () => {
  const damage = fc.tuple(fc.nat(EXAMPLE.length), fc.nat(40), fc.string({ unit: fc.constantFrom(...'a1 \n:-[]{}?#"') }))
  fc.assert(
    fc.property(damage, ([at, length, inserted]) => {
      try {
        parse(EXAMPLE.slice(0, at) + inserted + EXAMPLE.slice(at + length))
      } catch (error) {
        expect(error).toBeInstanceOf(UserError)
        expect(error.message).toMatch(/^guides, line \d+: /)
      }
    }),
    { seed: 4, numRuns: 200 },
  )
})

test("resume brings the last feedback, the team's rules, and the decisions that concern the work and still hold", () => {
  const app = sandbox().repo()
  const decide = (text, ...more) => app.json('decide', text, '--why', 'Finance asked', ...more).id
  app.baton('remember', 'Stream rows (applies to `src/*.js`)')
  app.baton('remember', 'Add no dependencies')
  decide('Invoices are in cents', '--supersedes', decide('Invoices are in euros'))
  decide('Host the docs on Pages')
  decide('Keep src/rows.js synchronous')
  const { file } = start(app, 'quick')
  decide('Separate with commas')
  app.write(file(QUICK_PLAN), '- [ ] Write the rows in src/rows.js\n')
  app.baton('flow', 'done')
  app.baton('flow', 'reject', '--feedback', 'Cover refunds')
  app.baton('flow', 'done')

  const { feedback, recalled } = app.json('flow', 'resume').guidance
  expect(feedback).toBe('Alice: Cover refunds')
  expect(recalled.map(({ lines }) => lines.map((line) => line.split('. Why')[0]))).toEqual([
    ['Stream rows (applies to `src/*.js`)', 'Add no dependencies'],
    ['Separate with commas', 'Keep src/rows.js synchronous', 'Invoices are in cents'],
  ])
  expect(app.json('flow', 'approve').guidance).not.toHaveProperty('feedback')
})

test('a workflow that the first release started gets the guides, beside a file that names later stages', () => {
  const box = sandbox()
  const origin = box.folder('origin.git', 'Forge')
  origin.git('clone', '-q', '--mirror', resolve('test/fixtures/format-1.bundle'), '.')
  const carol = box.clone(origin, 'carol', { person: 'Carol' })
  carol.write(GUIDES, EXAMPLE)
  carol.baton('flow', 'resume', frozen.intent)
  const { guidance, stages } = carol.json('flow', 'reject', '--feedback', 'Again')
  expect(stages).toHaveLength(33)
  expect(guidance.missingInputs).toEqual([])
  expect(guidance.templates.at(-1).text).toBe('| Requirement | Code | Test |')
})

test('a quick workflow that grows goes on in a fuller scope', () => {
  const app = sandbox().repo()
  start(app, 'quick')
  pass(app)
  expect(app.json('flow', 'scope', 'task').currentStage).toBe('requirements-analysis')
})
