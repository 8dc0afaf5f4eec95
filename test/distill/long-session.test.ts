import { expect, test } from 'vitest'
import { edit, sections } from './talk.ts'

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

test('a decision that an old report tells as a change outlasts later turns', () => {
  const change = 'Store coupon codes as hashes instead of plain text to avoid leaking them in backups.'
  const report = `${'The coupon form has a new field. '.repeat(12)}\n\n${change}`
  const talk = Array.from({ length: 60 }, (_, at) => [`What is in table ${at}?`, 'It holds the orders. '.repeat(40)])
  expect(sections(['Build the shop'], ['Fix coupons', edit('a.ts'), report], ...talk).Decisions).toEqual([change])
})
