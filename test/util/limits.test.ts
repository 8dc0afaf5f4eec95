import fs from 'node:fs'
import { expect, test } from 'vitest'
import { LIMITS } from '../../src/util/limits.ts'
import { parseYaml } from '../../src/util/yaml.ts'
import { claudeSession } from '../support/claude-session.ts'
import { plant, storedEvent } from '../support/plant.ts'
import { CLI, sandbox } from '../support/sandbox.ts'
import { REQUIREMENTS, start } from '../workflow/support.ts'

const naming = (limit) => expect.stringMatching(`over the limit: .*${limit} allows ${LIMITS[limit]}\\b`)
const refusedFor = (limit) => ({ status: 1, stderr: naming(limit) })

test('a transcript line past its limit is skipped by name, and the rest is read', () => {
  const repo = sandbox().repo()
  const session = claudeSession(repo).prompt('x'.repeat(LIMITS.transcriptLineBytes)).prompt('Add a job queue')
  expect(repo.tryBaton('distill', session.path)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Add a job queue'),
    stderr: naming('transcriptLineBytes'),
  })
})

test('a transcript that is one document, and a YAML file, are refused by their size', () => {
  const repo = sandbox().repo()
  const transcript = repo.write('export.json', fs.readFileSync('test/fixtures/opencode/export.json'))
  fs.truncateSync(transcript, LIMITS.transcriptDocumentBytes + 1)
  expect(repo.tryBaton('distill', transcript)).toMatchObject(refusedFor('transcriptDocumentBytes'))

  // Too large to read at all.
  fs.truncateSync(repo.write('.baton/workflow.yaml', ''), 2 ** 32)
  expect(repo.tryBaton('flow', 'start', 'Export', '--yes')).toMatchObject(refusedFor('yamlBytes'))
  fs.renameSync(repo.path('.baton/workflow.yaml'), repo.path('.baton.yaml'))
  expect(repo.tryBaton('list')).toMatchObject(refusedFor('yamlBytes'))
})

test('a config file that has no end is refused', () => {
  const repo = sandbox().repo()
  repo.must('mkfifo', ['.baton.yaml'])
  expect(repo.tryBaton('list')).toMatchObject({ status: 1, stderr: 'baton: .baton.yaml is not an ordinary file.\n' })
})

test('YAML may nest and use aliases up to the limit, and no further', () => {
  const nested = (depth) => `${'['.repeat(depth)}x${']'.repeat(depth)}`
  expect(parseYaml(nested(LIMITS.yamlDepth), 'a.yaml').value.flat(LIMITS.yamlDepth)).toEqual(['x'])
  expect(() => parseYaml(nested(LIMITS.yamlDepth + 1), 'a.yaml')).toThrow('yamlDepth allows 32')
  expect(() => parseYaml('- '.repeat(100_000), 'a.yaml')).toThrow('yamlDepth allows 32')

  const aliased = (uses) => `[&a x${', *a'.repeat(uses - 1)}]`
  expect(parseYaml(aliased(LIMITS.yamlAliases), 'a.yaml').value).toHaveLength(LIMITS.yamlAliases)
  expect(() => parseYaml(aliased(LIMITS.yamlAliases + 1), 'a.yaml')).toThrow('yamlAliases allows 100')
  const doubling = Array.from({ length: 30 }, (_, at) => `- &a${at + 1} [*a${at}, *a${at}]\n`).join('')
  expect(() => parseYaml(`- &a0 [x]\n${doubling}`, 'a.yaml')).toThrow('yamlAliases allows 100')
  expect(() => parseYaml('a: *missing', 'a.yaml')).toThrow(/Unresolved alias/)
})

test('a hook whose payload is past the limit exits 0, and doctor says why', () => {
  const repo = sandbox().repo()
  const payload = JSON.stringify({ session_id: 'a', prompt: 'x'.repeat(LIMITS.hookPayloadBytes) })
  expect(repo.run(process.execPath, [CLI, 'hook', 'claude-code', 'prompt'], payload).status).toBe(0)
  expect(repo.tryBaton('doctor').stdout).toEqual(naming('hookPayloadBytes'))
})

test('a note, an event or a session past its limit is refused, and nothing is left queued', () => {
  const repo = sandbox().repo()
  const longest = 'y'.repeat(LIMITS.noteCharacters)
  expect(repo.json('remember', longest).text).toBe(longest)
  const tip = repo.tip()
  expect(repo.tryBaton('remember', `${longest}y`)).toMatchObject(refusedFor('noteCharacters'))

  const folder = `${'語'.repeat(80)}/`.repeat(11)
  for (let file = 0; file < 30; file++) repo.write(folder + file, '')
  repo.git('add', '.')
  expect(repo.tryBaton('decide', 'Use WAL', '--why', 'speed')).toMatchObject(refusedFor('eventBytes'))

  const session = claudeSession(repo).prompt('Add the files')
  for (let file = 0; file < 110; file++) session.edit(folder + file)
  const { status, stdout, stderr } = repo.tryBaton('capture', session.path)
  expect({ status, stderr: stdout + stderr }).toEqual(refusedFor('sessionBytes'))
  expect([repo.tip(), fs.readdirSync(repo.state('queue'))]).toEqual([tip, []])
})

test("a teammate's event, session or log past its limit is skipped by name", () => {
  const repo = sandbox().repo()
  repo.baton('remember', 'A good line')
  plant(repo, {
    'audit/memory/long-line.jsonl': storedEvent('memory.added', { text: 'x'.repeat(LIMITS.eventBytes) }),
    'audit/memory/long-log.jsonl': '\n'.repeat(LIMITS.recordBytes + 1),
    'sessions/2026/01/01/huge.md': 'x'.repeat(LIMITS.sessionBytes + 1),
  })
  const { status, stderr } = repo.tryBaton('remember', 'Another good line')
  expect(status).toBe(0)
  for (const limit of ['eventBytes', 'recordBytes']) expect(stderr).toEqual(naming(limit))
  expect(repo.tryBaton('list')).toMatchObject({ status: 0, stderr: naming('sessionBytes') })
  expect(repo.storedText('MEMORY.md')).toMatch(/A good line.*\n.*Another good line/)
})

test("this clone's log does not grow past what can be read", () => {
  const repo = sandbox().repo()
  repo.baton('diary', 'First')
  const [log] = repo.stored('audit')
  plant(repo, { [log]: `${' '.repeat(LIMITS.recordBytes - 10)}\n` })
  const tip = repo.tip()
  expect(repo.tryBaton('diary', 'Second')).toMatchObject(refusedFor('recordBytes'))
  expect(repo.tip()).toBe(tip)
})

test('an artifact past the limit is left out by name', () => {
  const repo = sandbox().repo()
  const { id, file } = start(repo)
  repo.write(file(REQUIREMENTS), 'x'.repeat(LIMITS.artifactBytes + 1))
  const { stdout, stderr } = repo.tryBaton('flow', 'done')
  expect(stdout + stderr).toEqual(naming('artifactBytes'))
  expect(repo.stored(`intents/${id}/inception`)).toEqual([])
})
