import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { UserError } from '../../src/util/errors.ts'
import { defaultGraph } from '../../src/workflow/graph/load.ts'
import { matchingScopes, stageNamed } from '../../src/workflow/graph/lookup.ts'
import { parseGraph } from '../../src/workflow/graph/parse.ts'
import { sandbox } from '../support/sandbox.ts'
import { pass, refusal } from './support.ts'

const manual = fs.readFileSync(new URL('../../docs/reference/workflows.md', import.meta.url), 'utf8')
const [, EXAMPLE] = manual.match(/```yaml\n(.*?)```/s)
const { graph } = defaultGraph()

test('the default graph keeps the released scopes, and adds quick with three stages of its own', () => {
  expect([graph.phases.length, graph.stages.length]).toEqual([6, 36])
  expect(Object.fromEntries(graph.scopes.map(({ name, stages }) => [name, stages.length]))).toEqual({
    ...{ enterprise: 33, feature: 33, workshop: 26, mvp: 23, infra: 13 },
    ...{ 'security-patch': 10, poc: 8, refactor: 8, bugfix: 7, task: 6, quick: 6 },
  })
  const withPlan = graph.scopes.filter(({ stages }) =>
    stages.some((slug) => ['plan', 'build', 'verify'].includes(slug)),
  )
  expect(withPlan.map(({ name }) => name)).toEqual(['quick'])
  const roles = graph.stages.flatMap(({ lead, contributors }) => [lead, ...contributors])
  expect(new Set(roles)).toEqual(new Set(graph.roles.map(({ name }) => name)))
})

test.each([
  ['fix security bug', 'bugfix'],
  ['Fix a typo in the help', 'quick'],
  ['Fix the login', 'bugfix'],
  ['A small security patch', 'security-patch'],
  ['Reword the tooltip', 'quick'],
  ['A Proof-of-Concept for the importer', 'poc'],
  ['Close cve-2026-1234', 'security-patch'],
  ['fixing labels in the dispatcher', undefined],
])('"%s" suggests the scope %s', (description, scope) => {
  expect(matchingScopes(graph, description)[0]?.scope).toBe(scope)
})

test("the manual's four-stage example runs, and an intent keeps the graph that it started with", () => {
  const app = sandbox().repo()
  app.write('.baton/workflow.yaml', Buffer.from(`\ufeff${EXAMPLE.replaceAll('\n', '\r\n')}`, 'utf16le'))
  expect(app.json('flow', 'start', 'An urgent repair', '--yes').currentStage).toBe('build')
  const { recordFolder, stages } = app.json('flow', 'start', 'Export invoices', '--yes')
  expect(stages.map(({ number, slug }) => `${number} ${slug}`)).toEqual([
    '1.1 spec',
    '2.1 build',
    '2.2 review',
    '2.3 release',
  ])

  app.write('.baton/workflow.yaml', EXAMPLE.replace('gate: false', 'gate: maybe'))
  expect(refusal(app, 'start', 'More', '--yes')).toContain(
    '.baton/workflow.yaml, line 16: "gate" must be true or false',
  )
  pass(app)
  expect(app.json('flow', 'done').currentStage).toBe('review')
  app.write(`${recordFolder}/deliver/review/contributions/security.md`, 'No objection\n')
  pass(app)
  expect(pass(app).status).toBe('completed')
  expect(app.git('status', '--porcelain', '-uall')).toBe('?? .baton/workflow.yaml')
})

test.each([
  ['outputs: [spec]', 'outptus: [spec]', 'line 8: "outptus" is not a key'],
  ['        lead: author\n', '', 'line 6: "lead" is missing'],
  ['slug: build', 'slug: spec', 'line 12: there is already a stage spec'],
  ['slug: build', 'slug: ../build', 'line 12: "slug" must be a name'],
  ['inputs: [spec]', 'inputs: [verdict]', 'line 14: no earlier stage writes "verdict"'],
  ['[build, release]', '[build, relase]', 'line 34: there is no stage "relase"'],
  ['default_scope: feature', 'default_scope: task', 'line 35: there is no scope "task"'],
  ['  - name: deliver', '\t- name: deliver', 'line 10: '],
  [EXAMPLE, '', 'line 1: the file must be a mapping'],
])('a fault is reported with its line (%#)', (right, wrong, message) => {
  expect(() => parseGraph(EXAMPLE.replace(right, wrong), 'graph')).toThrow(`graph, ${message}`)
})

test('a key with nothing after it is empty', () => {
  const blank = EXAMPLE.replace('feature: {}', 'feature:').replace('contributors: [security]', 'contributors:')
  const { scopes, stages } = parseGraph(blank, 'graph')
  expect([scopes[0].stages.length, stages[2].contributors]).toEqual([4, []])
})

test('a graph pasted with its fence and no-break spaces reads the same', () => {
  const pasted = ['```yaml', EXAMPLE.replaceAll(': ', ':\u00a0'), '```'].join('\n')
  expect(parseGraph(pasted, 'graph')).toEqual(parseGraph(EXAMPLE, 'graph'))
})

test('stage 3.10 is not stage 3.1', () => {
  const stages = Array.from({ length: 10 }, (_, at) => `{slug: s${at + 1}, lead: x, instructions: y}`)
  const long = parseGraph(
    `phases: [{number: 3, name: p, stages: [${stages}]}]\nscopes: {last: {stages: [3.10]}}`,
    'graph',
  )
  expect([stageNamed(long, '3.10').slug, stageNamed(long, '3.1').slug, long.scopes[0].stages]).toEqual([
    's10',
    's1',
    ['s10'],
  ])
})

test('any damage to a graph file gives a graph or an error with a line', () => {
  const damage = fc.tuple(fc.nat(EXAMPLE.length), fc.nat(40), fc.string({ unit: fc.constantFrom(...'a1 \n:-[]{}?#"') }))
  fc.assert(
    fc.property(damage, ([at, length, inserted]) => {
      let parsed = graph
      try {
        parsed = parseGraph(EXAMPLE.slice(0, at) + inserted + EXAMPLE.slice(at + length), 'graph')
      } catch (error) {
        expect(error).toBeInstanceOf(UserError)
        expect(error.message).toMatch(/^graph, line \d+: /)
      }
      expect(parsed.scopes.map(({ name }) => name)).toContain(parsed.defaultScope)
    }),
    { seed: 4, numRuns: 200 },
  )
})
