import { symlinkSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { entriesOf } from '../../src/util/markdown-entries.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { SECRET } from '../support/secret.ts'
import { pass, statesOf, team } from '../workflow/support.ts'
import { AI_DLC, auditEntry, CTXLOOM, EVERYTHING, MEMORY_FOLDER, RECORD, stateFile, writeAll } from './sources.ts'

const repoWith = (files) => writeAll(sandbox().repo(), files)
const facts = (repo) => repo.storedText('MEMORY.md').match(/(?<=^- ).*(?= \(\w+, )/gm)
const added = ({ sources }) => sources.flatMap(({ records }) => records).reduce((sum, tally) => sum + tally.added, 0)

test('a memory folder becomes lines of the index and diary entries on their own days', () => {
  const repo = repoWith(MEMORY_FOLDER)
  expect(repo.baton('import', 'memory')).toBe('memory: memory notes\n  Added 4 memory lines, 4 diary entries.\n')
  expect(facts(repo)).toEqual([
    "The café's orders are in cents.",
    'Never: Deploy on a Friday; nor before a holiday',
    expect.stringMatching(/^Never: Share the token \[REDACTED/i),
    'Commands: Seed with: # a comment npm run seed',
  ])
  expect(
    repo
      .storedText('daily/2026-03-01.md')
      .replace(/ Alice, diary \w+/g, '')
      .split('\n- ')
      .slice(1),
  ).toEqual([
    '00:00: Read the tax rules',
    '09:15: Wrote the parser',
    '09:15: Then its tests',
    '14:30: Review: Bob asked for [rounding](docs/rounding.md)',
  ])
})

test('a later run adds only what is new, and nothing that was forgotten or remembered meanwhile', () => {
  const repo = repoWith(MEMORY_FOLDER)
  repo.baton('import', 'memory')
  repo.baton('forget', 'Deploy on a Friday', '--yes')
  repo.baton('remember', 'Use UTC')
  repo.write('memory/MEMORY.md', `- Use UTC\n- Use tabs\n${MEMORY_FOLDER['memory/MEMORY.md']}`)
  expect(added(repo.json('import', 'memory/MEMORY.md'))).toBe(1)
  expect(facts(repo).filter((fact) => /Use|Friday/.test(fact))).toEqual(['Use UTC', 'Use tabs'])
})

test('an entry longer than a line may be is split, and loses no word', () => {
  const words = Array.from({ length: 1500 }, (_, at) => `word${at}`).join(' ')
  const repo = repoWith({ 'MEMORY.md': words })
  repo.baton('import', '.')
  expect(facts(repo).join(' ')).toBe(words)
})

test('a private block is left out, though it spans entries', () => {
  const notes = '- Open\n\n<private>\n- First\n- HIDDEN\n- Last\n</private>\n'
  const shard = auditEntry('10', 'GATE_REJECTED', { Feedback: notes })
  const repo = repoWith({
    ...AI_DLC,
    'MEMORY.md': notes,
    '.ctxloom/sessions/a.md': notes,
    [`${RECORD}/audit/a.md`]: shard,
  })
  expect(repo.json('import', '.').sources).toHaveLength(3)
  expect(repo.allObjects()).not.toContain('HIDDEN')
})

test('no word outside a heading is lost, however the Markdown is laid out', () => {
  const line = fc.constantFrom('- W', '  - W', '1. W', 'W', '  W', '> W', '| W | W |', '', '---', '```', '\t* W', '-')
  fc.assert(
    fc.property(fc.array(line, { maxLength: 20 }), (lines) => {
      let count = 0
      const markdown = lines.join('\n').replace(/W/g, () => `w${count++}`)
      const kept = entriesOf(markdown).map(({ text }) => text)
      expect(kept.join(' ').match(/w\d+/g)).toEqual(markdown.match(/w\d+/g))
    }),
    { seed: 8, numRuns: 500 },
  )
})

test("ctxloom's files become sessions, and one that it distils again is revised in place", () => {
  const repo = repoWith(CTXLOOM)
  repo.baton('import', '.ctxloom')
  expect(repo.json('list', '--agent', 'codex')).toEqual([])
  expect(repo.json('list', '--agent', 'ctxloom')).toMatchObject([
    { id: '7f3a', agent: 'ctxloom', title: 'Tax bands', startedAt: '2026-03-02T10:00:00.123Z' },
    { id: 'old', title: 'Moved invoices to SQLite', startedAt: '2026-01-05T07:00:00.000Z' },
  ])
  expect(repo.json('show', '7f3a').items.map(({ section }) => section)).toEqual([
    'Next steps',
    'Decisions',
    'Progress',
    'Context',
  ])
  expect(repo.json('log')).toMatchObject([
    { text: 'Keep rates in a table, since they change each year', inferred: true },
  ])

  const path = '.ctxloom/memory/distilled/7f3a.md'
  repo.write(path, CTXLOOM[path].replace('03-02', '03-09').replace('half to even', 'down'))
  repo.baton('forget', 'old', '--yes')
  expect(added(repo.json('import', '.ctxloom'))).toBe(1)
  expect(repo.stored('sessions')).toEqual([expect.stringContaining('2026/03/02')])
  expect(repo.baton('show', '7f3a')).toContain('Round down')
})

test('a file with no front matter is dated by its commit, and a session that Baton captured is not doubled', () => {
  const repo = sandbox().repo()
  const { id } = claudeSession(repo).prompt('Add the tax rules').edit('tax.js').reply('Done.')
  repo.baton('capture', id)
  const files = { [`distilled/${id}.md`]: '- Added tax rules\n', 'distilled/plain.md': '## Goal\nSplit the bill\n' }
  repo.with({ GIT_AUTHOR_DATE: '2026-02-03T04:05:06Z' }).commit('Notes', files)
  expect(added(repo.json('import', 'distilled'))).toBe(1)
  expect(repo.json('show', 'plain')).toMatchObject({ title: 'Split the bill', startedAt: '2026-02-03T04:05:06.000Z' })
})

test('an AI-DLC record becomes a workflow that goes on where it stood', () => {
  const repo = repoWith(AI_DLC)
  const [{ intent }] = repo.json('import', RECORD).sources
  const status = repo.json('flow', 'status', intent)
  expect(status).toMatchObject({ scope: 'home-made', currentStage: 'domain-design', warnings: [] })
  expect(status.stages).toHaveLength(33)
  expect(statesOf(status)).toMatchObject({
    'user-stories': 'skipped',
    'domain-design': 'awaiting-approval',
    'ci-pipeline': 'pending',
  })
  expect(repo.json('flow', 'summary', intent)).toMatchObject({
    durationMinutes: 30,
    stages: { total: 7, completed: 4 },
    sensors: { passed: 1, failed: 1 },
    memory: { total: 1, tradeoffs: 1 },
    artifacts: 3,
  })
  expect(repo.baton('flow', 'replay', intent)).toMatch(
    /Cover refunds ## Also drop[\s\S]*CSV, see ~\/notes.md[\s\S]*CSV before XLSX[\s\S]*Go on/,
  )

  repo.baton('flow', 'resume', intent)
  expect(repo.read(`.baton/work/${intent}/construction/exporter/code-generation/code-summary.md`)).toBe('One unit.\n')
  expect(repo.json('flow', 'approve').currentStage).toBe('code-generation')
  expect(pass(repo).status).toBe('completed')

  repo.write(`${RECORD}/aidlc-state.md`, stateFile(8, { 'code-generation': '-' }))
  expect(repo.baton('import', RECORD)).toMatch(/Nothing to add[\s\S]*stages have changed since/)
})

test('the 32-stage form keeps its own stages and numbers, and any stage that was added to it', () => {
  const boxes = { 'application-design': 'R', 'delivery-planning': ' ' }
  const state = stateFile(7, boxes).replace('### OPERATION', '- [ ] pen-test — EXECUTE\n### OPERATION')
  const repo = repoWith({ 'old/aidlc-state.md': state })
  repo.baton('import', 'old/aidlc-state.md')
  expect(repo.baton('flow', 'resume')).toContain('inception/application-design/components.md')
  const { stages } = repo.json('flow', 'status')
  expect(stages.filter(({ planned }) => planned).slice(3)).toMatchObject([
    { number: '2.6', slug: 'application-design', state: 'revising' },
    { number: '2.8', slug: 'delivery-planning' },
    { number: '3.8', slug: 'pen-test' },
  ])
  expect(stages).toHaveLength(33)
})

test('a finished run stays finished', () => {
  const repo = repoWith({
    'aidlc-state.md': stateFile(8, { 'code-generation': 'x' }, { current: 'code-generation', status: 'Completed' }),
  })
  repo.baton('import', '.')
  expect(repo.json('flow', 'list')).toMatchObject([{ status: 'completed' }])
})

test('a dry run reports what the import then does, and a second import changes nothing', () => {
  const repo = repoWith(EVERYTHING)
  const before = [repo.allObjects(), repo.git('status', '--porcelain', '--ignored')]
  const preview = repo.json('import', '.', '--dry-run')
  expect([repo.allObjects(), repo.git('status', '--porcelain', '--ignored')]).toEqual(before)
  expect(preview.sources.map(({ kind }) => kind)).toEqual(['ctxloom', 'ai-dlc', 'memory-folder'])
  expect(repo.json('import', '.')).toEqual({ ...preview, dryRun: false, leftOut: [] })
  const tip = repo.tip()
  expect(added(repo.json('import', '.'))).toBe(0)
  expect(repo.tip()).toBe(tip)
  for (const hidden of [SECRET, 'TOOL-OUTPUT', '/home/carol', 'laptop-'])
    expect(repo.allObjects()).not.toContain(hidden)
})

test('two clones that import before they sync end with one of everything', () => {
  const { alice, bob, sync } = team()
  const onlyBobs = { [`${RECORD}/audit/desk-aaaaaaaaaaaa.md`]: auditEntry('05', 'SCOPE_CHANGED', { Scope: 'wider' }) }
  writeAll(alice, EVERYTHING).baton('import', '.')
  writeAll(bob, { ...EVERYTHING, ...onlyBobs }).baton('import', '.')
  sync()
  expect(bob.git('rev-parse', `${bob.tip()}^{tree}`)).toBe(alice.git('rev-parse', `${alice.tip()}^{tree}`))
  expect(facts(bob)).toHaveLength(4)
  expect(bob.storedText('daily/2026-03-01.md').match(/^- /gm)).toHaveLength(4)
  expect(bob.stored('sessions')).toHaveLength(2)
  expect(bob.json('flow', 'list')).toHaveLength(1)
  expect(
    bob
      .baton('flow', 'replay')
      .match(/(?<=UTC: )[\w ]+(?= \(imported)/g)
      .sort(),
  ).toEqual(['Gate approved', 'Gate rejected', 'Question answered', 'Scope changed'])
})

const utf16 = (text) => Buffer.from(text, 'utf16le')

test.each([
  ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['CR alone', (text) => text.replaceAll('\n', '\r')],
  ['UTF-16 with a BOM', (text) => utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['big-endian UTF-16', (text) => utf16(`\ufeff${text}`).swap16()],
])('files saved with %s hold the same records', (_, encode) => {
  const repo = writeAll(sandbox().repo(), EVERYTHING, encode)
  const report = repo.json('import', '.')
  expect([added(report), report.leftOut]).toEqual([20, []])
  expect(repo.allObjects()).toContain('R1: naïve totals')
  expect(added(writeAll(repo, EVERYTHING).json('import', '.'))).toBe(0)
})

test('what cannot be read is named with the cause, and the rest is imported', () => {
  const repo = repoWith({
    ...EVERYTHING,
    'memory/topics.md': 'Other notes\n',
    'memory/daily/2026-02-30.md': '- No such day\n',
    'memory/daily/2026-03-02.md': Buffer.from('- caf\xe9', 'latin1'),
    '.ctxloom/memory/distilled/broken.md': '---\nsession_id: [\n---\n- Text\n',
    '.ctxloom/memory/distilled/empty.md': '',
    [`${RECORD}/audit/cut.md`]: auditEntry('99', 'GATE_APPROVED') + auditEntry('40', 'WORKFLOW_PARKED'),
    [`${RECORD}/inception/big.md`]: 'a'.repeat(2 ** 20 + 1),
    [`${RECORD}/inception/sketch.png`]: Buffer.from([0x89, 0x50, 0, 0]),
    'aidlc/spaces/default/memory/team.md': '- A rule\n',
    'aidlc-docs/aidlc-state.md': '## Stage Progress\nNot begun.\n',
  })
  symlinkSync(repo.write('../private.md', '- PRIVATE\n'), repo.path('memory/daily/2026-03-03.md'))
  const report = repo.json('import', '.')
  const reasons = Object.fromEntries(report.leftOut.map(({ path, reason }) => [path.replace(RECORD, '…'), reason]))
  const about = (words) => expect.stringContaining(words)
  expect(reasons).toEqual({
    'memory/topics.md': about('neither MEMORY.md'),
    'memory/daily/2026-02-30.md': about('YYYY-MM-DD'),
    'memory/daily/2026-03-02.md': about('not in UTF-8'),
    'memory/daily/2026-03-03.md': about('symlink'),
    '.ctxloom/memory/distilled/broken.md': about('its YAML, line 1'),
    '.ctxloom/memory/distilled/empty.md': about('no summary'),
    '…/audit/cut.md': about('1 entry with no valid Timestamp'),
    '…/inception/big.md': about('over the limit'),
    '…/inception/sketch.png': about('binary'),
    'aidlc/spaces/default/memory': about('no one workflow'),
    'aidlc-docs/aidlc-state.md': about('no Stage Progress rows'),
  })
  expect(added(report)).toBe(21)
  expect(repo.tryBaton('import', 'aidlc-docs')).toMatchObject({ status: 1, stdout: about('Left out') })
  expect(repo.tryBaton('import', 'README.md')).toMatchObject({ status: 1, stderr: about('nothing to import') })
  expect(repo.tryBaton('import', 'nowhere')).toMatchObject({ status: 1, stderr: about('no file or folder nowhere') })
})
