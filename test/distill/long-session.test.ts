import { expect, test } from 'vitest'
import { sections } from './talk.ts'

test('a decision, a dead end and a rule outlast hundreds of later turns', () => {
  const [decision, deadEnd, rule] = [
    'We will use SQLite instead of Redis because it needs no server.',
    'I tried LevelDB but it failed because the native build breaks on ARM.',
    'Never store card numbers.',
  ]
  const chores = Array.from({ length: 400 }, (_, at) => [
    `Rename column ${at} of the report`,
    `Renamed column ${at} in \`report${at}.ts\`. ${'Its callers and their fixtures follow the new name. '.repeat(8)}`,
  ])
  const told = sections(['Build the importer', 'Started.'], [rule, `${deadEnd} ${decision}`], ...chores)
  expect(told).toMatchObject({ Goal: ['Build the importer'], Decisions: [decision], 'Dead ends': [deadEnd] })
  expect(told.Instructions).toContain(rule)
})
