import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { MEMORY, sandbox } from '../support/sandbox.ts'
import { pass, REQUIREMENTS, refusal, sharedIntent, slugsIn, start, statesOf, team } from './support.ts'

const treeOf = (place) => place.git('rev-parse', `${MEMORY}^{tree}`)

test('two people moved one workflow and its state file conflicted', () => {
  const { alice, bob, sync, id, file } = sharedIntent((alice, file) => {
    alice.write(file(REQUIREMENTS), 'R1\n')
    alice.baton('flow', 'done')
  })
  alice.baton('flow', 'approve')
  bob.baton('flow', 'note', '--kind', 'deviation', 'This puts my next move later in the order')
  bob.baton('flow', 'redo')
  bob.baton('flow', 'skip', '--reason', 'Not needed')
  sync()

  expect(treeOf(alice)).toBe(treeOf(bob))
  const status = bob.json('flow', 'status')
  expect(alice.json('flow', 'status')).toEqual(status)
  expect(statesOf(status)['requirements-analysis']).toBe('completed')
  expect(status.warnings).toEqual([
    expect.stringMatching(/lost.*Bob restarted requirements-analysis.*Alice approved/),
    expect.stringMatching(/lost.*Bob skipped requirements-analysis: Not needed/),
  ])
  // What the losing redo had cleared is back.
  expect(bob.storedText(`intents/${id}/${REQUIREMENTS}`)).toBe('R1')
  expect(pass(bob).currentStage).toBe('build-and-test')
  expect(bob.read(file(REQUIREMENTS))).toBe('R1\n')
})

test('two people edited one artifact and one edit was lost', () => {
  const { alice, bob, sync, id, file } = sharedIntent()
  for (const [place, text] of [
    [alice, 'By Alice\n'],
    [bob, 'By Bob\n'],
  ]) {
    place.write(file(REQUIREMENTS), text)
    place.baton('capture')
  }
  sync()
  expect(treeOf(alice)).toBe(treeOf(bob))
  const versions = alice.stored(`intents/${id}/inception`)
  expect(versions).toEqual([
    `intents/${id}/${REQUIREMENTS}`,
    expect.stringMatching(/requirements\.md\.conflict-\w{40}$/),
  ])
  expect(versions.map((path) => alice.storedText(path)).sort()).toEqual(['By Alice', 'By Bob'])
})

test('events from two clones were read in different orders and the run locked up', () => {
  const { alice, bob, sync } = sharedIntent()
  const skew = alice.write(
    '../skew.cjs',
    `const Real = Date
    globalThis.Date = class extends Real {
      constructor(...given) { super(...(given.length ? given : [Date.now()])) }
      static now() { return Real.now() + 86400000 }
    }`,
  )
  alice.with({ NODE_OPTIONS: `--require ${skew}` }).baton('flow', 'done')
  sync()
  const session = claudeSession(bob)
  expect(refusal(session.shell, 'approve')).toContain('no human prompt')
  session.prompt('I approve')
  session.shell.baton('flow', 'approve')
  bob.baton('sync')
  alice.baton('sync')

  const [, done, approved] = alice.events()
  expect([done.type, approved.type, done.time > approved.time]).toEqual(['stage.done', 'stage.approved', true])
  for (const place of [alice, bob]) {
    expect(place.json('flow', 'status')).toMatchObject({ currentStage: 'code-generation', warnings: [] })
  }
})

test('two sessions in one checkout redirected each other', async () => {
  const app = sandbox().repo()
  const [one, two] = ['1', '2'].map((terminal) => claudeSession(app, { terminal }))
  const intentOf = (session) => session.shell.json('flow', 'status').intent
  one.start()
  two.start()
  const first = start(one.shell).id
  expect(intentOf(two)).toBe(null)
  const three = claudeSession(app, { terminal: '3' })
  expect(three.start()).toContain(first)
  const second = start(two.shell).id
  expect([one, two, three].map(intentOf)).toEqual([first, second, first])

  await one.end('clear')
  const cleared = claudeSession(app, { terminal: '1' })
  cleared.start('clear')
  expect(intentOf(cleared)).toBe(first)
  await app.settle()
})

test("an unrelated session was logged into a teammate's intent", async () => {
  const { alice, bob, sync } = team()
  const { id } = start(alice)
  sync()
  const trail = () => bob.git('rev-parse', `${MEMORY}:intents/${id}`)
  const before = trail()
  const session = claudeSession(bob)
  expect(session.start()).not.toContain(id)
  await session.prompt('Rename the logger').edit('log.js').end()
  expect(bob.json('flow', 'status').intent).toBe(null)
  expect(refusal(session.shell, 'note', '--kind', 'deviation', 'Renamed')).toContain('No workflow is active')
  expect(bob.baton('flow')).toContain(id)
  expect(trail()).toBe(before)
  expect(bob.json('flow', 'resume').intent).toBe(id)
})

test('after a clear, "generated" was read as "approved"', async () => {
  const { alice, bob, sync } = team()
  const session = claudeSession(alice).prompt('Write the requirements')
  const { id } = start(session.shell)
  session.shell.baton('flow', 'done')
  session.hook('pre-compact')
  expect(session.start('compact')).toMatch(/\(awaiting approval\).*\n> It is not approved/)
  await session.end('clear')

  const next = claudeSession(alice)
  expect(next.start('clear')).toBe('')
  expect(next.shell.baton('flow', 'resume')).toContain('Nothing is approved yet')
  expect(refusal(next.shell, 'approve')).toContain('no human prompt')
  await alice.settle()
  sync()
  expect(slugsIn(bob.json('flow', 'resume', id), 'awaiting-approval')).toEqual(['requirements-analysis'])
})

test('starting new work overwrote an unfinished run', () => {
  const { alice, bob, sync } = team()
  const ids = [start(alice).id, start(bob).id]
  alice.baton('flow', 'done')
  sync()
  expect(
    bob
      .json('flow', 'list')
      .map(({ intent }) => intent)
      .sort(),
  ).toEqual(ids.toSorted())
  const states = ids.map((id) => statesOf(bob.json('flow', 'resume', id))['requirements-analysis'])
  expect(states).toEqual(['awaiting-approval', 'active'])
})

test('a jump did not say what it would cost', () => {
  const app = sandbox().repo()
  const { file } = start(app, 'refactor')
  app.write(file(REQUIREMENTS), 'Written ahead of its stage\n')
  const tip = app.tip()
  const preview = app.json('flow', 'jump', '--stage', '3.5', '--dry-run')
  expect(app.tip()).toBe(tip)
  expect(preview.skipped).toEqual(['reverse-engineering', 'requirements-analysis', 'functional-design'])
  expect(preview.missingArtifacts.map(({ name }) => name)).toEqual(['entities', 'rules', 'functional-spec'])
  expect(refusal(app, 'jump', '--stage', '3.5')).toMatch(
    /functional-design.*rules, for code-generation.*Traceability.*--yes/s,
  )
  expect(slugsIn(app.json('flow', 'jump', '--stage', '3.5', '--yes'), 'skipped')).toEqual(preview.skipped)
})
