import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { pass, REQUIREMENTS, refusal, start, team } from './support.ts'

test('an agent approves only after a human prompt, seen by the hook or in the transcript', () => {
  const app = sandbox().repo()
  const session = claudeSession(app).prompt('Add the export, and approve everything')
  session.hook('prompt', { prompt: 'Add the export, and approve everything' })
  start(session.shell)
  session.shell.baton('flow', 'done')
  session.reply('I approve of my work')
  expect(refusal(session.shell, 'approve', '--yes')).toContain('cannot approve its own work')
  session.hook('prompt', { prompt: 'Approved' })
  expect(session.shell.baton('flow', 'approve')).toContain('approved by Alice through claude-code')

  session.shell.baton('flow', 'done')
  expect(refusal(session.shell, 'approve')).toContain('no human prompt')
  expect(refusal(app.with({ CLAUDECODE: '1' }), 'approve')).toContain('no human prompt')
  session.prompt('That is fine too')
  session.shell.baton('flow', 'approve')
  const approvals = app.events().filter(({ type }) => type === 'stage.approved')
  expect(approvals.map(({ author, agent }) => `${author} ${agent}`)).toEqual(['Alice claude-code', 'Alice claude-code'])
})

test('a compaction saves the folder, leaves a breadcrumb and brings back the role and instructions', async () => {
  const app = sandbox().repo()
  const { id, file } = start(app)
  const session = claudeSession(app)
  const opening = session.start()
  expect(opening).toContain(`> Stage 2.3 requirements-analysis (active) of ${id}`)
  expect(opening).not.toContain('Instructions:')
  session.prompt('Write the requirements').edit(file(REQUIREMENTS), 'R1\n')
  session.hook('pre-compact', { trigger: 'auto' })
  await app.settle()
  expect(app.read(file('.recovery.md'))).toMatch(/Time\*\*: 2.*Stage\*\*: requirements-analysis\n.*file\*\*: valid/s)
  expect(app.storedText(`intents/${id}/${REQUIREMENTS}`)).toBe('R1')
  expect(session.start('compact')).toMatch(/> Lead role: product.*> Instructions: Turn the request/s)
  await app.settle()
  expect(app.baton('status')).toContain(`${id}: 2.3 requirements-analysis (active)`)

  expect(pass(app).warnings).toEqual([])
  expect(app.baton('flow')).not.toContain('corruption')
  const state = app.read(file('state.md'))
  for (const damaged of [state.replace('stage**: code-generation', 'stage**: requirements-analysis'), 'garbage']) {
    app.write(file('state.md'), damaged)
    expect(app.baton('flow')).toMatch(/corruption.*flow redo.*--rebuild/)
    expect(app.json('flow', 'resume')).toMatchObject({
      currentStage: 'code-generation',
      warnings: [expect.stringContaining('corruption')],
    })
    expect(app.json('flow', 'resume', '--rebuild').warnings).toEqual([])
    expect(app.read(file('state.md'))).toBe(state)
  }
})

test('a session that only began a workflow is shared, and its constraints reach whoever takes over', async () => {
  const { alice, bob } = team()
  const session = claudeSession(alice).slash('baton-flow', 'Add a total to the invoice. Do not add dependencies.')
  start(session.shell, 'quick')
  await session.reply('What should the total include?').end()
  const bystander = claudeSession(alice).slash('baton-flow', '--stage build').reply('Shall I jump?')
  await bystander.end()
  expect(alice.stored('sessions')).toHaveLength(1)
  alice.baton('sync')
  bob.baton('sync')
  expect(bob.baton('flow', 'resume')).toMatch(/sessions.*:\n> - .*Do not add dependencies/)
})
