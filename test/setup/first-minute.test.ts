import { expect, test } from 'vitest'
import { terminal } from '../commands/terminal.ts'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, noteOn } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'

function withPast(repo = sandbox().repo()) {
  agentCommit(repo, 'cache.js', 'use SQLite')
  agentCommit(repo, 'queue.js', 'keep the queue in files')
  return repo
}

function withRemote() {
  const box = sandbox()
  const [origin, repo] = [box.bare(), box.repo()]
  repo.git('remote', 'add', 'origin', origin.dir)
  repo.git('push', '-q', '-u', 'origin', 'main')
  return { origin, repo: withPast(repo) }
}

test('init offers the past sessions, captures them behind a bar, and shows what it learned', async () => {
  const repo = withPast()
  for (const task of ['Add the tax rules', 'Fix the login form']) {
    claudeSession(repo)
      .prompt(task)
      .edit('app.js')
      .reply('Done.')
      .prompt('Always run the linter before you commit.')
      .reply('I will.')
  }
  const screen = terminal(repo, 'baton init --llm none')
  await screen.shows(/4 past sessions.*stay in this clone.*Capture them now/s)
  screen.type('\r')
  await screen.shows(
    /Capturing 4\/4 █.*4 sessions.*2 linked commits.*2 decisions.*keep the queue in files.*1 rule to confirm.*run the linter/s,
  )
  await screen.done
  expect(noteOn(repo)).toContain('keep the queue in files')
  expect(repo.baton('init')).not.toContain('past session')
})

test('a script is told of them, and only --capture stores them', () => {
  const repo = withPast()
  expect(repo.baton('init', '--yes')).toMatch(/2 past sessions.*baton init --capture/s)
  expect(repo.json('init', '--yes')).toMatchObject({ changes: [], pastSessions: 2, learned: null })
  expect(repo.tip()).toBeUndefined()
  expect(repo.json('init', '--capture').learned).toMatchObject({
    sessions: 2,
    linkedCommits: 2,
    decisions: 2,
    errors: [],
  })
})

test('turning sharing on later says that the captured past will go too', () => {
  const { repo } = withRemote()
  repo.baton('init', '--capture')
  expect(repo.baton('init', '--share')).toContain('2 sessions of yours from before Baton was set up')
})

test('a clone that shares captures no old session unasked, and its first brief still has the last one', async () => {
  const { repo } = withRemote()
  repo.baton('init', '--share', '--yes')
  expect(claudeSession(repo).start()).toContain('keep the queue in files')
  await repo.settle()
  repo.commit('Later')
  repo.git('push', '-q')
  await repo.settle()
  expect(repo.stored('sessions')).toEqual([])
})
