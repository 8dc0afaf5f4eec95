import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { prepareAgent, runAgent, say } from './support/agent.ts'

test('uninstall leaves nothing for git to show after real OpenCode has run', async () => {
  const repo = sandbox().repo()
  repo.baton('init', '--yes', '--agent', 'opencode')
  await runAgent('opencode', repo, 'Choose how to store prices')
  await repo.settle()
  repo.baton('uninstall', '--yes')
  expect(repo.git('status', '--porcelain')).toBe('')
})

test('sessions of real OpenCode from before init are read from its database, and its export distils', async () => {
  const box = sandbox()
  const repo = box.repo()
  await runAgent('opencode', repo, 'Choose how to store prices', [say("I'll use integer cents, because floats drift.")])
  // This PATH has opencode and no sqlite3.
  const { place } = await prepareAgent('opencode', repo.with({ PATH: box.bin }))

  const [session] = place.json('list')
  expect(session).toMatchObject({ agent: 'opencode', status: 'pending' })
  await runAgent('opencode', repo, 'Add the tax rules', [say('The tax bands are in a table.')], { resume: true })
  place.baton('capture', '--all')
  const stored = repo.storedText(repo.stored('sessions')[0])
  expect(stored).toContain('integer cents')
  expect(stored).toContain('tax')

  const exported = repo.write('../export.json', place.must('opencode', ['export', session.id]))
  expect(repo.baton('distill', exported)).toContain('integer cents')
})
