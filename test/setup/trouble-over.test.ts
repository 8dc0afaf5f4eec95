import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised } from '../support/linked.ts'
import { CLI } from '../support/sandbox.ts'
import { script, team } from '../support/team.ts'

const problems = (place) => place.json('status').problems

test('a rejected push of the memory is reported until a later sync succeeds, and other trouble stays', async () => {
  const { origin, join } = team()
  const alice = initialised(join('Alice'))
  const guard = script(origin, 'hooks/pre-receive', '! grep -q baton/memory')
  agentCommit(alice, 'store.js', 'use SQLite')
  alice.git('push', '-q')
  await alice.settle()
  expect(alice.baton('status')).toContain('Something went wrong')
  alice.must(process.execPath, [CLI, 'hook', 'claude-code', 'stop'], 'not JSON')

  fs.rmSync(guard)
  alice.baton('sync')
  expect(problems(alice)).toBe(1)
  claudeSession(alice).hook('stop')
  await alice.settle()
  expect(alice.baton('status')).not.toContain('Something went wrong')
})

test.each([
  ['a bad value', 'brief:\n  budget: lots\n'],
  ['an unknown key', 'brief:\n  bugdet: 100\n'],
])('once %s in the configuration is mended, neither status nor the next session mentions it', async (_, text) => {
  const repo = initialised()
  repo.write('.baton.yaml', text)
  change(claudeSession(repo), 'store.js', 'use SQLite').shell.run(process.execPath, [CLI, 'worker'])
  expect(repo.read(repo.state('problems.jsonl'))).toContain('brief.bu')

  fs.rmSync(repo.path('.baton.yaml'))
  expect(claudeSession(repo).hook('session-start')).not.toContain('problem')
  await repo.settle()
  expect(problems(repo)).toBe(0)
})
