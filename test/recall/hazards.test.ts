import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { initialised, pushedToTeammate } from '../support/linked.ts'
import { plant, storedEvent } from '../support/plant.ts'
import { team } from '../support/team.ts'

const GOAL = 'Move the price cache to its own service.'
const INSTRUCTION = 'Never change the public API.'
const count = (text, part) => text.split(part).length - 1

test('memory was not injected again after compaction: it returns once each time, with or without pre-compact', async () => {
  const repo = initialised(team().join('Alice'))
  repo.baton('remember', 'Staging resets on Mondays')
  const session = claudeSession(repo)
  session.start()
  session.prompt(GOAL).reply('I will start with the client.').prompt(INSTRUCTION).reply('Understood.')

  expect(session.hook('pre-compact', { trigger: 'auto' })).toBe('')
  await repo.settle()
  const first = session.compact('Some work was done.').start('compact')
  session
    .prompt('Carry on with the server.')
    .edit('server.js')
    .reply('The server is half done.')
    .commit('Add the server')
  session.shell.git('push', '-q')
  expect(session.hook('prompt')).toBe('')
  const second = session.compact('More work was done.').start('compact')

  for (const brief of [first, second]) {
    expect([count(brief, GOAL.slice(0, -1)), count(brief, INSTRUCTION)]).toEqual([1, 1])
    expect(brief.indexOf(GOAL)).toBeLessThan(brief.indexOf('Staging resets'))
  }
  session.start('resume')
  await session.end()
  await session.end()
  expect(repo.events().flatMap(({ type }) => (type.startsWith('session.') ? type.slice(8) : []))).toEqual([
    'started',
    'compacted',
    'compacted',
    'resumed',
    'ended',
  ])
})

test('context over the agent’s limit shrank to a preview: with 5,000 records the brief fits and says what it left out', async () => {
  const { join } = team()
  const repo = initialised(join('Alice'))
  claudeSession(repo).prompt(GOAL).reply('We will use gRPC because the clients already speak it.')
  repo.baton('capture')
  const facts = Array.from({ length: 5000 }, (_, clock) =>
    storedEvent('memory.added', { text: `Fact number ${clock}` }, { clock }),
  )
  plant(repo, { 'audit/memory/other.jsonl': facts.join('') })

  const bob = await pushedToTeammate(repo, join)
  const brief = claudeSession(bob).start()
  expect(brief.length).toBeLessThanOrEqual(6000)
  expect(brief).toContain('gRPC')
  expect(brief).toContain('Fact number 4999')
  expect(brief).toContain(`(${5000 - count(brief, 'Fact number')} more left out: git show baton/memory:MEMORY.md)`)
  await bob.settle()
})
