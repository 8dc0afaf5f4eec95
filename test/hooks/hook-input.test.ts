import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { CLI, sandbox } from '../support/sandbox.ts'

const hook = (place, input, words = ['claude-code', 'stop']) =>
  place.run(process.execPath, [CLI, 'hook', ...words], input)
const SILENT = { status: 0, stdout: '', stderr: '' }

test('a hook exits 0 in silence whatever it is given, and the next start mentions what it swallowed, once', async () => {
  const repo = sandbox().repo()
  for (const input of ['', 'null', '[1]', '{"session_id":7}', '{"session_id":"../../x","transcript_path":"/none"}']) {
    expect(hook(repo, input)).toMatchObject(SILENT)
  }
  expect(hook(repo, '{}', ['no-agent', 'stop'])).toMatchObject(SILENT)
  expect(hook(repo, '{}', ['claude-code', 'no-event'])).toMatchObject(SILENT)
  expect(hook(repo, `{"prompt":"${'x'.repeat(17 * 2 ** 20)}"}`)).toMatchObject(SILENT)
  expect(hook(repo, 'not json')).toMatchObject(SILENT)
  await repo.settle()

  const { systemMessage } = JSON.parse(repo.hook('claude-code', 'session-start', { source: 'startup' }))
  expect(systemMessage).toMatch(/4 problems.*baton doctor.*not JSON/)
  expect(repo.tryBaton('doctor').stdout).toContain('hookPayloadBytes')
  expect(repo.hook('claude-code', 'session-start', { source: 'startup' })).toBe('')
  await repo.settle()
})

test.each(['', '{"source":', '{"source":"startup"}'])(
  'a hook whose stdin stays open after %j still ends',
  async (input) => {
    const repo = sandbox().repo()
    const { child, done } = repo.start(process.execPath, [CLI, 'hook', 'claude-code', 'session-start'])
    child.stdin.write(input)
    expect((await done).status).toBe(0)
    await repo.settle()
  },
)

test('a payload is read whole when it is large, comes in pieces or comes from a file', async () => {
  const repo = sandbox().repo()
  repo.baton('dead-end', 'Redis as the broker', '--why', 'it lost jobs at a restart')
  const payload = (id, padding = '') => JSON.stringify({ padding, session_id: id, prompt: 'Could we use Redis?' })
  const words = [CLI, 'hook', 'claude-code', 'prompt']
  const { child, done } = repo.start(process.execPath, words)
  const pieces = payload('pieces', 'a}').split(/(?<=\})/)
  child.stdin.write(pieces[0])
  await sleep(300)
  child.stdin.write(pieces[1])
  const fromFile = [
    '-c',
    '"$@" <"$0"',
    repo.write('.git/payload', payload('file', 'x'.repeat(100_000))),
    process.execPath,
  ]
  const runs = [
    await done,
    repo.run(process.execPath, words, payload('large', 'é'.repeat(100_000))),
    repo.run('sh', [...fromFile, ...words]),
  ]
  for (const { stdout } of runs) expect(stdout).toContain('lost jobs')
  await repo.settle()
})

test('outside a repository a command says so in one sentence, and a hook says nothing', () => {
  const folder = sandbox().folder('plain')
  for (const command of ['list', 'recover', 'capture', 'brief', 'status']) {
    expect(folder.tryBaton(command)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^baton: .* not in a git repository.*\n$/),
    })
  }
  expect(hook(folder, '{}')).toMatchObject(SILENT)
})

test('a missing file and an unknown format each get one sentence', () => {
  const repo = sandbox().repo()
  for (const command of ['distill', 'capture']) {
    expect(repo.tryBaton(command, 'gone.jsonl')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^baton: .*gone\.jsonl.*\n$/),
    })
    expect(repo.tryBaton(command, 'README.md').stderr).toMatch(/^baton: README\.md is not a transcript.*\n$/)
  }
})

test('with bad config a job waits, and is committed once the config is mended', async () => {
  const repo = sandbox().repo()
  repo.write('.baton.yaml', 'redact:\n  patterns: ["("]\n')
  const session = claudeSession(repo).prompt('Rewrite the billing module.')
  expect(session.hook('session-end')).toBe('')
  expect(repo.tryBaton('capture').stderr).toMatch(
    /^baton: \.baton\.yaml, line 2: the pattern \( in redact\.patterns is not a regular expression.*\n$/,
  )
  expect(repo.tip()).toBeUndefined()

  repo.write('.baton.yaml', '')
  repo.baton('capture')
  await repo.settle()
  expect(repo.events().map(({ type }) => type)).toEqual(['session.ended'])
})
