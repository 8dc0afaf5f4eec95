import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SECTIONS } from '../../src/conversation/summary.ts'
import { formatEvent, parseLog } from '../../src/memory/event.ts'
import { parseFormat } from '../../src/memory/format.ts'
import { sessionPath } from '../../src/memory/paths.ts'
import { quoted } from '../../src/memory/quote.ts'
import { formatSession, parseSession } from '../../src/memory/session-file.ts'
import { plainText } from '../../src/util/text.ts'
import { holds, line, slug, text, time } from '../support/arbitraries.ts'

const item = fc.record({
  section: fc.constantFrom(...SECTIONS),
  text: line,
  turn: fc.nat(9999),
  speaker: fc.constantFrom('user', 'agent'),
})
const session = fc.record({
  ...{ name: slug, agent: slug, startedAt: time, endedAt: time, records: fc.nat(), revision: fc.nat() },
  ...{ id: line, author: line, email: line, title: line, distiller: line, files: fc.array(line) },
  items: fc.array(item).map((items) => items.map((each, rank) => ({ ...each, rank }))),
})

test('no text drives a terminal or leaves its quotation', () => {
  holds(text, (typed) => {
    expect(plainText(typed)).not.toMatch(/[^\P{Cc}\n\t]|[\u202e\u2028]/u)
    expect(quoted(typed)).not.toMatch(/^(?!>)|<\s*\//m)
  })
})

test('a session reads back as written, and a damaged one is read or skipped', () => {
  holds(session, fc.nat(), text, (written, place, damage) => {
    const [path, file] = [sessionPath(written.name, written.startedAt), formatSession(written)]
    const read = parseSession(path, file)
    expect({ ...read, items: read.items.toSorted((a, b) => a.rank - b.rank) }).toEqual(written)
    const at = place % file.length
    expect([written.name, undefined]).toContain(parseSession(path, file.slice(0, at) + damage + file.slice(at))?.name)
  })
})

test('a log reads back as written, whatever lines come between', () => {
  const envelope = { id: slug, type: slug, clock: fc.nat(), time, author: line, email: line }
  holds(fc.array(fc.tuple(fc.record({ ...envelope, data: fc.record({ text }) }), text)), (entries) => {
    const log = entries.map(([event, junk]) => `${formatEvent(event)}\n${junk}\n`).join('')
    expect(parseLog('log', log)).toEqual(entries.map(([event]) => event))
  })
})

test('the format is found among other lines, and only where it is declared', () => {
  holds(text, fc.nat(), line, (other, format, comment) => {
    expect(parseFormat(`${other}\nformat: ${format} # ${comment}\n${other}`)).toBe(format)
    expect(parseFormat(`${other}\n# format: ${format}`)).toBeUndefined()
  })
})
