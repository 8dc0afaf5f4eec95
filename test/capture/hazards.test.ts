import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { initialised, pushedToTeammate } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'
import { team } from '../support/team.ts'

const GOAL = 'Move the price cache to its own service.'

test('the end-of-session hook was cancelled: the next start has the session, and stores it', async () => {
  const { join } = team()
  const repo = initialised(join('Alice'))
  const killed = claudeSession(repo)
  killed.start()
  await repo.settle()
  killed.prompt(GOAL).reply('We will use gRPC because the clients already speak it.')

  expect(claudeSession(repo).start()).toContain('gRPC')
  await repo.settle()
  expect(repo.json('list')).toMatchObject([{ id: killed.id, status: 'distilled' }])

  // A push also finds a session that no start has followed.
  claudeSession(repo).prompt('Add retries to the client.').reply('We will use backoff because the server is small.')
  expect((await pushedToTeammate(repo, join)).json('log')).toHaveLength(2)
})

test('capture stopped after the repo was moved: a session from before the move is still found, with relative paths', async () => {
  const before = sandbox().repo()
  const session = claudeSession(before)
  session.start()
  await before.settle()
  session.prompt(GOAL).edit('src/cache.ts')
  fs.renameSync(before.dir, before.path('../moved'))

  expect(before.at('../moved').json('recover')).toMatchObject({ id: session.id, files: ['src/cache.ts'] })
})

test('tool output, thinking and secrets are in no object and no local file', async () => {
  const repo = sandbox().repo()
  const session = claudeSession(repo).prompt(`${GOAL} The password is hunter2hunter2.`)
  session.append({
    type: 'assistant',
    message: { role: 'assistant', content: [{ type: 'thinking', thinking: 'THOUGHT-MARK' }] },
  })
  session.bash('npm test', `OUTPUT-MARK${'.'.repeat(300_000)}`, true).reply('The tests fail.')
  await session.end()

  expect(repo.allObjects()).toContain(GOAL)
  expect(repo.allObjects()).not.toMatch(/hunter2|-MARK/)
  expect(repo.run('grep', ['-rlE', 'hunter2|-MARK', repo.state()]).stdout).toBe('')
})
