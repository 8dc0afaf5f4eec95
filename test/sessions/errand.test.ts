import { expect, test } from 'vitest'
import { isErrand, withAutomation } from '../../src/sessions/errand.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const scripted = (repo, content) =>
  claudeSession(repo).append({ type: 'user', entrypoint: 'sdk-cli', message: { role: 'user', content } })

test.each([
  [undefined, ['prompt', 'reply'], false],
  ['headless', ['prompt', 'command', 'commit', 'reply'], true],
  ['headless', ['prompt', 'edit'], false],
  ['headless', ['prompt', 'shell-edit'], false],
  ['headless', ['prompt', 'reply', 'prompt'], false],
  ['internal', ['prompt', 'edit', 'prompt'], true],
])('%s with %j is an errand: %s', (automation, kinds, expected) => {
  expect(isErrand({ automation, turns: [{ entries: kinds.map((kind) => ({ kind })) }] })).toBe(expected)
})

test.each([
  ['/baton-flow Add a total. Do not add dependencies.', 'Instructions'],
  [`/baton-flow ${'You are an agent of a playbook. '.repeat(70)}`, 'Context'],
])("scripted work keeps a person's instructions, and not a template's", (text, section) => {
  const turns = [{ number: 1, entries: [{ kind: 'prompt', via: 'command', text }] }]
  const session = { items: [{ section: 'Instructions', turn: 1 }] }
  expect(withAutomation(session, { automation: 'headless', turns })).toEqual({
    automation: 'headless',
    items: [{ section, turn: 1 }],
  })
})

test('errands displace no work and instruct nobody, stored or not, and scripted work still counts', async () => {
  const repo = sandbox().repo()
  repo.git('config', 'baton.brief.dailyLines', '5')
  const errand = () =>
    scripted(repo, 'Write a commit message for this diff. Never use emoji. Do not add a body.').reply(
      'I chose a streaming parser instead of a DOM because the files are large.',
    )
  errand()
  expect(repo.baton('recover')).toContain('commit message')

  scripted(repo, 'Add a cache to the price lookup').edit('cache.ts').reply('It is added.')
  for (let count = 0; count < 45; count++) errand()
  repo.baton('capture', '--all')
  const { id } = errand()
  for (const told of [repo.baton('recover'), repo.baton('brief')]) {
    expect(told).toContain('Add a cache')
    expect(told).not.toContain('commit message')
  }
  expect(repo.json('log')).toEqual([])
  const shown = repo.baton('show', id)
  expect(shown).toContain('streaming parser')
  expect(shown).not.toContain('## Instructions')
  expect(repo.json('list')[0]).toMatchObject({ automation: 'headless', errand: true })
  await repo.settle()
})
