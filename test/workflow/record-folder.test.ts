import fs from 'node:fs'
import { expect, test } from 'vitest'
import { MEMORY, sandbox } from '../support/sandbox.ts'
import { SECRET } from '../support/secret.ts'
import { pass, REQUIREMENTS, refusal, sharedIntent, start } from './support.ts'

const withRequirements = (text) =>
  sharedIntent((alice, file) => {
    alice.write(file(REQUIREMENTS), text)
    alice.baton('capture')
  })

test('a stale folder reverts nobody, and a redacted copy never replaces its original', () => {
  const original = `Use ${SECRET}\n`
  const { alice, bob, sync, id, file } = withRequirements(original)
  alice.baton('flow', 'resume')
  expect(alice.read(file(REQUIREMENTS))).toBe(original)
  expect(bob.read(file(REQUIREMENTS))).toMatch(/^Use (?!ghp_a)/)
  const before = alice.tip()

  bob.write(file(REQUIREMENTS), 'By Bob\n')
  bob.baton('capture')
  sync()
  expect(alice.tryBaton('flow', 'done').stderr).toContain('unredacted version')
  expect(alice.storedText(`intents/${id}/${REQUIREMENTS}`)).toBe('By Bob')
  expect(alice.read(file(REQUIREMENTS))).toBe('By Bob\n')

  alice.baton('flow', 'resume', '--at', before)
  expect(alice.read(file(REQUIREMENTS))).toBe(original)
  expect(alice.allObjects()).not.toContain(SECRET)
})

test('resume keeps unsaved edits, which then stay beside the version that won', () => {
  const { alice, bob, sync, id, file } = withRequirements('First\n')
  bob.write(file(REQUIREMENTS), 'By Bob\n')
  bob.baton('capture')
  sync()
  alice.write(file(REQUIREMENTS), 'By Alice\n')
  expect(alice.tryBaton('flow', 'resume').stderr).toContain('Kept your unsaved edits')
  expect(alice.read(file(REQUIREMENTS))).toBe('By Alice\n')

  const [conflict] = alice.json('flow', 'done').warnings[0].match(/\S+\.conflict-\w+/)
  expect([alice.read(file(REQUIREMENTS)), alice.read(file(conflict))]).toEqual(['By Bob\n', 'By Alice\n'])
  fs.rmSync(alice.path(file(conflict)))
  expect(alice.json('flow', 'approve').warnings).toEqual([])
  expect(alice.stored()).not.toContain(`intents/${id}/${conflict}`)
})

test('a binary, a symlink and an oversized file are named and left out; UTF-16 is text', () => {
  const app = sandbox().repo()
  const { id, file } = start(app)
  const outside = app.write('../outside/private.md', 'Outside the folder\n')
  app.write(file('inception/logo.png'), Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2]))
  app.write(file('inception/data.bin'), Buffer.from([0, 1, 2, 3, 4, 5]))
  app.write(file('inception/huge.md'), 'x'.repeat(2 ** 20 + 1))
  fs.symlinkSync(outside, app.path(file('inception/link.md')))
  fs.symlinkSync(app.path('../outside'), app.path(file('linked')))
  app.write(file(REQUIREMENTS), Buffer.from('\ufeffCafé\r\n', 'utf16le'))

  const { status, stderr } = app.tryBaton('flow', 'done')
  expect(status).toBe(0)
  for (const name of [
    'logo.png: it is binary',
    'data.bin: it is binary',
    'huge.md: it is over',
    'link.md: it is a symlink',
    'linked: it is a symlink',
  ]) {
    expect(stderr).toContain(name)
  }
  expect(app.stored(`intents/${id}`).filter((path) => !/audit|state|workflow/.test(path))).toEqual([
    `intents/${id}/${REQUIREMENTS}`,
  ])
  expect(app.storedText(`intents/${id}/${REQUIREMENTS}`)).toBe('Café')
})

test('a cleaned work tree deletes no artifact, and resume brings them back', () => {
  const app = sandbox().repo()
  const { file } = start(app)
  app.write(file(REQUIREMENTS), 'R1\n')
  pass(app)
  app.git('clean', '-qfdx')
  app.baton('flow', 'done')
  fs.rmSync(app.path(file(REQUIREMENTS)))
  app.baton('flow', 'resume')
  expect(app.read(file(REQUIREMENTS))).toBe('R1\n')
  expect(app.git('status', '--porcelain')).toBe('')
})

test('nothing is written through a symlink', () => {
  const app = sandbox().repo()
  app.write('../outside/keep', '')
  fs.symlinkSync(app.path('../outside'), app.path('.baton'))
  expect(refusal(app, 'start', 'x', '--scope', 'task')).toContain('.baton is a symlink')
  expect(fs.readdirSync(app.path('../outside'))).toEqual(['keep'])
})

test("a teammate's event with an escaping path or a missing blob is skipped", () => {
  const app = sandbox().repo()
  const { id, file } = start(app)
  const blob = app.git('rev-parse', 'HEAD:README.md')
  const changes = [
    { path: '../../../escaped.md', blob },
    { path: 'a/.git/config', blob },
    { path: 'state.md', blob },
    { path: 'ghost.md', blob: 'f'.repeat(40) },
    { path: 'fine.md', blob },
  ]
  const envelope = { type: 'artifact.saved', clock: 1, time: '2026-01-01T00:00:00Z', author: 'Eve' }
  app.git('worktree', 'add', '-q', '--detach', '../memory', MEMORY)
  const log = changes.map((data, at) => `${JSON.stringify({ id: `e${at}`, ...envelope, data })}\n`).join('')
  app.git('update-ref', MEMORY, app.at('../memory').commit('By hand', { [`intents/${id}/audit/eve.jsonl`]: log }))

  const { status, stderr } = app.tryBaton('flow', 'done')
  expect(status).toBe(0)
  expect(stderr).toMatch(/e0.*e1.*e2.*ghost\.md/s)
  expect(app.stored(`intents/${id}`).filter((path) => path.endsWith('.md'))).toEqual([
    `intents/${id}/fine.md`,
    `intents/${id}/state.md`,
  ])
  expect([app.exists('escaped.md'), app.exists(file('fine.md'))]).toEqual([false, true])
  app.git('fsck', '--strict')
})

test("an artifact's paths are stored relative to the repository, and other paths as they are", () => {
  const app = sandbox().repo()
  const { id, file } = start(app)
  const text = `Edit ${app.path('src/export.ts')} to serve GET /home/feed\n`
  app.write(file(REQUIREMENTS), text)
  app.baton('flow', 'done')
  expect(app.git('show', `${MEMORY}:intents/${id}/${REQUIREMENTS}`)).toBe('Edit src/export.ts to serve GET /home/feed')
  app.baton('flow', 'resume')
  expect(app.read(file(REQUIREMENTS))).toBe(text)
})
