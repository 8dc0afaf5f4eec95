import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { runAgent, say, shell, write } from './support/agent.ts'

test('a decision of one real Claude Code session reaches the next, and /recover returns it', async () => {
  const repo = sandbox().repo()
  repo.baton('init', '--yes', '--agent', 'claude-code')
  await runAgent('claude-code', repo, 'Store the prices of the shop', [
    say("I'll use integer cents instead of floats, because floats drift when summed."),
    write('prices.js', 'export const cents = 100\n'),
    say('The prices are stored.'),
  ])
  await repo.settle()
  expect(repo.stored('sessions')).toHaveLength(1)

  const second = await runAgent('claude-code', repo, '/recover', [shell('git-baton recover')])
  await repo.settle()
  const [opening, afterRecover] = second.requests
  expect(opening.text).toContain('integer cents instead of floats')
  expect(opening.text).toContain('git-baton recover')
  const result = afterRecover.body.messages.flatMap(({ content }) => content).find(({ type }) => type === 'tool_result')
  expect(JSON.stringify(result)).toContain('integer cents instead of floats')
  expect(JSON.stringify(result)).toContain('prices.js')
})
