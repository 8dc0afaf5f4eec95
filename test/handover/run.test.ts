import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { CLI, sandbox, until } from '../support/sandbox.ts'

/** A repository with two sessions, and a `claude` that notes its arguments and then runs `script`. */
function withAgent(script = '') {
  const box = sandbox()
  const repo = box.repo()
  const older = claudeSession(repo, { startedAt: '2024-01-01T10:00:00Z' }).prompt('Store the cache in SQLite')
  claudeSession(repo, { startedAt: '2024-01-02T10:00:00Z' }).prompt('Rename the billing module')
  fs.writeFileSync(join(box.bin, 'claude'), `#!/bin/sh\nprintf '%s\\0' "$@" > ../args\n${script}\n`, { mode: 0o755 })
  return { repo, older, args: () => repo.read('../args').split('\0').slice(0, -1) }
}

test('the agent gets the arguments, the prompt and the chosen session, and nothing else', () => {
  const { repo, older, args } = withAgent('exit 7')
  const { status } = repo.tryBaton(
    'run',
    'claude-code',
    'Go on',
    '--session',
    older.id,
    '--',
    '--model',
    'x y',
    '--json',
  )
  expect(status).toBe(7)
  expect(args()).toEqual(['--model', 'x y', '--json', '--', expect.stringMatching(/^Go on\n.*^> .*SQLite/ms)])
  repo.tryBaton('run', 'claude-code', '--', '-p', 'Say where we are')
  expect(args()).toEqual(['-p', '--', expect.stringMatching(/billing.*Say where we are$/s)])
})

test('the brief leaves out the session that is in the prompt', async () => {
  const { repo, args } = withAgent(`echo '{"source":"startup"}' | baton hook claude-code session-start`)
  repo.baton('remember', 'Staging is reset on Mondays')
  const brief = repo.baton('run', 'claude-code')
  expect(args()[1]).toContain('billing')
  expect(brief).toContain('Staging is reset')
  expect(brief).not.toContain('billing')
  await repo.settle()
})

test('a signal reaches the agent, and its session is captured without what was loaded', async () => {
  const { repo, args } = withAgent('touch ../started; exec sleep 600')
  const { child, done } = repo.start(process.execPath, [CLI, 'run', 'claude-code', 'Add a retry to the uploader'])
  await until(() => repo.exists('../started'))
  claudeSession(repo).prompt(args()[1]).edit('upload.ts')
  child.kill('SIGTERM')
  expect((await done).status).toBe(143)
  const [stored] = repo.stored('sessions').map((path) => repo.storedText(path))
  expect(stored).toContain('Add a retry to the uploader')
  expect(stored).not.toMatch(/billing|baton_context/)
})

test('a missing agent or session is named, and nothing starts', () => {
  const { repo } = withAgent()
  expect(repo.tryBaton('run', 'kiro').stderr).toContain('no `kiro-cli` on the PATH')
  expect(repo.tryBaton('run', 'nobody').status).toBe(2)
  expect(repo.tryBaton('run', 'claude-code', '--session', 'nothing').stderr).toContain('no session "nothing"')
  expect(repo.exists('../args')).toBe(false)
})
