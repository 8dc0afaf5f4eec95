import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { handoverRefs } from '../handover/work.ts'
import { claudeSession } from '../support/claude-session.ts'
import { CLI, sandbox } from '../support/sandbox.ts'
import { alicesTeam } from '../support/team.ts'
import { prepareAgent, runAgent, say, shell, write } from './support/agent.ts'

test('Claude Code stops halfway and hands over, and Codex continues in a fresh clone', async () => {
  const { origin, alice, join: clone } = alicesTeam()
  alice.baton('init', '--agent', 'claude-code')
  await runAgent('claude-code', alice, 'Write a streaming CSV parser. Never use regular expressions.', [
    write('parser.ts', 'export function parse() {\n'),
    shell('git switch -qc parser && echo edited >> a.txt && git add a.txt'),
    say('I chose a state machine because it needs no lookahead. Next, handle quoted fields.'),
  ])
  await alice.settle()
  alice.baton('handover', 'I hit my limit', '--yes')
  fs.rmSync(join(alice.home, '.claude/projects'), { recursive: true })

  const bob = clone('Bob', { shares: false })
  bob.baton('init', '--agent', 'codex')
  bob.baton('pickup')
  const work = (place) => [place.git('status', '--short', '--branch'), place.read('parser.ts'), place.read('a.txt')]
  expect(work(bob)).toEqual(work(alice))
  expect(handoverRefs(origin)).toBe('')

  const { requests } = await runAgent('codex', bob, 'Carry on')
  for (const told of [
    'I hit my limit',
    'streaming CSV parser',
    'regular expressions',
    'state machine',
    'quoted fields',
  ])
    expect(requests[0].text).toContain(told)
  await bob.settle()
})

test.each([
  ['claude-code', true, ['-p']],
  ['claude-code', false, ['-p']],
  ['codex', true, ['exec', '--trust', '--dangerously-bypass-hook-trust']],
  ['gemini-cli', true, ['-p']],
  ['opencode', true, ['run']],
  ['copilot-cli', true, ['-p']],
])('run gives %s the session once (hooks: %s), and captures its own', async (agent, hooks, passed) => {
  const repo = sandbox().repo()
  if (hooks) repo.baton('init', '--agent', agent)
  const { id } = claudeSession(repo).prompt('Store the cache in SQLite').reply('It is stored.')
  const { place, requests } = await prepareAgent(agent, repo, [say('The retry is added.')])
  const { child, done } = place.start(process.execPath, [
    CLI,
    'run',
    agent,
    'Add a retry',
    '--session',
    id,
    '--',
    ...passed,
  ])
  child.stdin.end()
  expect(await done).toMatchObject({ status: 0 })
  expect(requests[0].text.match(/^> - Store the cache in SQLite/gm)).toHaveLength(1)
  const own = repo
    .stored('sessions')
    .map((path) => repo.storedText(path))
    .filter((text) => text.includes('Add a retry'))
  expect(own).toEqual([expect.not.stringContaining('SQLite')])
  await repo.settle()
})
