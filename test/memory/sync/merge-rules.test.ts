import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SECTIONS } from '../../../src/conversation/summary.ts'
import { quotable, withoutQuotes } from '../../../src/memory/forget/quotes.ts'
import { withoutTexts } from '../../../src/memory/forget/session-lines.ts'
import { formatTombstone, parseTombstone } from '../../../src/memory/forget/tombstone.ts'
import { linesOfLog, uniteLogs } from '../../../src/memory/merge/logs.ts'
import { winnerOf } from '../../../src/memory/merge/rules.ts'
import { formatSession } from '../../../src/memory/session-file.ts'

const check = (property) => fc.assert(property, { seed: 3, numRuns: 300 })

const event = fc
  .record({ id: fc.constantFrom('a', 'b', 'c'), clock: fc.nat(3), data: fc.constantFrom('é', 'x', '[purged]') })
  .map((fields) => Buffer.from(JSON.stringify(fields)))
const junk = fc.uint8Array({ min: 1, maxLength: 6 }).map((bytes) => Buffer.from(bytes))
const log = fc
  .array(fc.tuple(fc.oneof(event, junk), fc.constantFrom('\n', '\r\n', '\n\n')))
  .map((lines) => Buffer.concat(lines.flatMap(([line, end]) => [line, Buffer.from(end)])))

test('the union of logs is commutative, associative and idempotent, and invents no line', () => {
  check(
    fc.property(log, log, log, (a, b, c) => {
      const both = uniteLogs(a, b)
      expect(uniteLogs(b, a)).toEqual(both)
      expect(uniteLogs(both, c)).toEqual(uniteLogs(a, uniteLogs(b, c)))
      expect(uniteLogs(both, a)).toEqual(both)
      for (const line of linesOfLog(both)) expect(a.includes(line, 'latin1') || b.includes(line, 'latin1')).toBe(true)
    }),
  )
})

test('a log saved with a BOM, as UTF-16 or with no final newline holds the same events', () => {
  const line = '{"id":"a","clock":1,"data":"é"}'
  const saved = [Buffer.from(`\ufeff${line}\n`), Buffer.from(`\ufeff${line}\r\n`, 'utf16le'), Buffer.from(line)]
  expect(uniteLogs(...saved).toString()).toBe(`${line}\n`)
})

const PATH = 'sessions/2026/01/01/name.md'
const time = '2026-01-01T00:00:00.000Z'
const header = { name: 'name', id: 'id', agent: 'agent', author: 'A', email: '', startedAt: time, endedAt: time }
const sessionFile = (fields) =>
  formatSession({
    ...header,
    title: 'Title',
    distiller: 'offline',
    records: 1,
    revision: 1,
    files: [],
    items: [],
    ...fields,
  })

test('of two sessions the one with most records wins, then the later revision, then the greater id', () => {
  const version = (oid, text) => ({ mode: '100644', oid, bytes: text && Buffer.from(text) })
  const worstFirst = [
    version('f', undefined),
    version('e', 'malformed'),
    version('d', sessionFile({ records: 1, revision: 9 })),
    version('c', sessionFile({ records: 2, revision: 1 })),
    version('a', sessionFile({ records: 2, revision: 2 })),
    version('b', sessionFile({ records: 2, revision: 2 })),
  ]
  for (const [i, a] of worstFirst.entries()) {
    for (const [j, b] of worstFirst.entries()) expect(winnerOf(PATH, a, b)).toBe(worstFirst[Math.max(i, j)])
  }
})

test('dropping items from a file gives the next revision that a capture without them would write', () => {
  const text = fc.constantFrom('one', 'two <!-- x -->', '"three" \\', '# four')
  const item = fc.record({
    section: fc.constantFrom(...SECTIONS),
    text,
    turn: fc.nat(9),
    speaker: fc.constant('user'),
    rank: fc.nat(9),
  })
  check(
    fc.property(fc.array(item), text, text, (items, title, gone) => {
      const left = { items: items.filter(({ text }) => text !== gone), title: title === gone ? '[purged]' : title }
      const file = sessionFile({ items, title, revision: 1 })
      const isSame = file === sessionFile({ ...left, revision: 1 })
      expect(withoutTexts(file, (text) => text === gone)).toBe(sessionFile({ ...left, revision: isSame ? 1 : 2 }))
    }),
  )
})

test('a tombstone reads back as written, and any text is one', () => {
  const id = fc.stringMatching(/^\w[\w.-]{0,20}$/)
  const maybe = fc.option(id, { nil: undefined })
  check(
    fc.property(
      fc.record({ id, session: maybe, source: maybe, purged: fc.boolean() }),
      fc.string(),
      (tombstone, text) => {
        expect(parseTombstone(tombstone.id, formatTombstone(tombstone))).toEqual({ ...tombstone })
        expect(parseTombstone(tombstone.id, text)).toMatchObject({ id: tombstone.id, purged: false })
      },
    ),
  )
})

test.each([
  ['Bob said: the door code is 1234. Fine', 'Bob said: [purged]. Fine'],
  ['memory: the door code is…', 'memory: [purged]'],
  ['the door code is 12345', 'the door code is 12345'],
  ['bathe door code is 1234', 'bathe door code is 1234'],
  ['the door code changed, use tabs', 'the door code changed, use tabs'],
])('a quote goes only where it is one: %s', (text, left) => {
  expect(withoutQuotes(text, quotable(['the door code is 1234.', 'use tabs']))).toBe(left)
})
