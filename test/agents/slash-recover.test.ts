import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { prepareAgent } from './support/agent.ts'

/** What the model is sent when the user has approved nothing. */
async function requestAfter(repo, typed) {
  const { place, requests } = await prepareAgent('claude-code', repo)
  fs.rmSync(join(repo.home, '.claude/settings.json'))
  const { child, done } = place.start('claude', ['-p', typed])
  child.stdin.end()
  expect(await done).toMatchObject({ status: 0 })
  await repo.settle()
  return requests[0].text
}

function project(box) {
  const repo = box.repo()
  repo.baton('init', '--agent', 'claude-code')
  // The brief would bring the session too.
  repo.git('config', 'baton.memory.loadOnStart', 'false')
  return repo
}

test('/recover needs no approval, takes a session, and never runs its arguments', async () => {
  const repo = project(sandbox())
  const older = claudeSession(repo).prompt('Store the cache in SQLite').reply('It is in SQLite now.')
  claudeSession(repo).prompt('Rename the billing module').reply('It is renamed.')

  const latest = await requestAfter(repo, '/recover it\'s "$(touch one)" `touch two`; touch three')
  expect(latest).toContain('Rename the billing module')
  expect(latest).not.toContain('SQLite')
  expect(repo.git('status', '--porcelain')).toBe('')
  expect(await requestAfter(repo, `/recover ${older.id}`)).toContain('Store the cache in SQLite')
})

test('/recover says so when there is nothing to recover, also with Baton off the PATH', async () => {
  const box = sandbox()
  fs.rmSync(join(box.bin, 'git-baton'))
  expect(await requestAfter(project(box), '/recover')).toContain('.claude/projects')
})
