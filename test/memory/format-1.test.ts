import { expect, test } from 'vitest'
import frozen from '../fixtures/format-1.json' with { type: 'json' }
import { cloneOfFrozen, expectAsFrozen } from '../support/frozen.ts'
import { MEMORY } from '../support/sandbox.ts'

// The bundle is a team's remote as format 1 was released, and the JSON is what that release printed of it.
// Neither is ever made again: a change that fails here needs a migration.
const FIXTURE = 'format-1'

test('every record opens without a warning, and says what it said', () => {
  expectAsFrozen(cloneOfFrozen(FIXTURE).carol, frozen)
})

test('its notes, artifacts and waiting handover come out whole', () => {
  const { carol } = cloneOfFrozen(FIXTURE)
  carol.baton('init', '--agent', 'claude-code')
  expect(carol.git('log', '-1', '--format=%N')).toContain('We will round half up')

  carol.baton('flow', 'resume', frozen.intent)
  const requirements = `.baton/work/${frozen.intent}/inception/requirements-analysis/requirements.md`
  expect(carol.read(requirements)).toBe('# Requirements\n\nExport as CSV: date, total.\n')

  carol.baton('pickup', frozen.handover, '--yes')
  expect(carol.read('src/expiry.js')).toBe('most of it\n')
})

test('it can be added to and shared, and no stored fact changes, not even one of an unknown kind', () => {
  const { origin, carol } = cloneOfFrozen(FIXTURE)
  const before = origin.git('rev-parse', 'baton/memory')
  carol.baton('init', '--agent', 'claude-code', '--share', '--yes')
  carol.baton('remember', 'Refunds take five days')
  carol.baton('sync')

  expect(origin.git('rev-parse', 'baton/memory')).toBe(carol.tip())
  expect(carol.git('diff', '--name-only', '--diff-filter=a', before, MEMORY)).toBe('MEMORY.md')
  expect(carol.storedText('MEMORY.md').match(/(?<=^- ).*(?= \()/gm)).toEqual([
    'Prices are integer cents',
    '価格は税込み',
    'Spreadsheets need a BOM',
    'Refunds take five days',
  ])
})
