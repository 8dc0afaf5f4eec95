import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { REQUIREMENTS, start } from '../workflow/support.ts'
import { fillContext, runAgent, say, shell, write } from './support/agent.ts'

test('Claude Code is compacted mid-stage, gets its position back, and approves only when told to', async () => {
  const repo = sandbox().repo()
  repo.baton('init', '--agent', 'claude-code')
  const { id, file } = start(repo)
  const position = `> Stage 2.3 requirements-analysis (active) of ${id}`
  const instructions = /> Lead role: product.*> Instructions: Turn the request into numbered requirements/s

  const { requests } = await runAgent('claude-code', repo, '/baton-flow', [
    write(file(REQUIREMENTS), 'R1: one row for each invoice\n'),
    shell('true'),
    fillContext(),
    shell('true'),
    shell('git-baton flow done'),
    shell('git-baton flow approve'),
    say('The requirements are ready for you.'),
  ])
  await repo.settle()
  expect(requests[0].text).toContain("Run Baton's workflow with the user")
  expect(requests[0].text).toContain(position)
  expect(requests[0].text).not.toMatch(instructions)
  expect(requests[3].text).toContain(position)
  expect(requests[3].text).toMatch(instructions)
  expect(requests.at(-1).text).toContain('cannot approve its own work')
  expect(repo.read(file('.recovery.md'))).toContain('**Stage**: requirements-analysis')
  expect(repo.storedText(`intents/${id}/${REQUIREMENTS}`)).toBe('R1: one row for each invoice')

  await runAgent('claude-code', repo, 'Approved', [shell('git-baton flow approve')], { resume: true })
  await repo.settle()
  expect(repo.json('flow', 'status')).toMatchObject({ currentStage: 'code-generation', warnings: [] })
  expect(repo.events().find(({ type }) => type === 'stage.approved')).toMatchObject({ agent: 'claude-code' })
})
