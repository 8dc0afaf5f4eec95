import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseNotes, parseShard } from '../../src/import/ai-dlc/history.ts'
import { parseState } from '../../src/import/ai-dlc/state.ts'
import { holds, line, slug, text, time } from '../support/arbitraries.ts'

test('the stages of a state file are read whatever its description holds', () => {
  const row = fc.tuple(slug, fc.constantFrom([' ', 'pending'], ['x', 'completed'], ['?', 'awaiting-approval']))
  holds(text, fc.uniqueArray(row, { selector: ([name]) => name }), (typed, rows) => {
    const description = `Go ${typed}\n## Stage Progress\n- [x] quoted-stage`
    const listed = rows.map(([name, [box]]) => `- [${box}] ${name} — EXECUTE\n`).join('')
    const state = parseState(`- **Project**: ${description}\n- **Project Type**: new\n## Stage Progress\n${listed}`)
    expect(state.description).toBe(description)
    expect(state.rows.map((read) => [read.slug, read.state])).toEqual(rows.map(([name, [, is]]) => [name, is]))
  })
})

test('each entry of an audit shard and each note keeps its time, whatever it says', () => {
  holds(fc.array(fc.tuple(time, line)), (entries) => {
    const shard = entries.map(([at, said]) => `## A\n**Timestamp**: ${at}\n**Event**: STARTED\n**Why**: ${said}\n---\n`)
    const notes = `## Tradeoffs\n${entries.map(([at, said]) => `- ${at} — ${said}\n`).join('')}`
    const read = (events) => events.map((event) => [event.time, event.data.text.replace(/^Why: /, '')])
    expect(read(parseShard('shard', shard.join('')).events)).toEqual(entries)
    expect(read(parseNotes('stage/memory.md', notes, ''))).toEqual(entries)
  })
})
