import { expect, test } from 'vitest'
import { PURGED } from '../compat/new-records.ts'
import frozen from '../fixtures/release-0.2.json' with { type: 'json' }
import { cloneOfFrozen, expectAsFrozen } from '../support/frozen.ts'
import { noteOn } from '../support/linked.ts'
import { MEMORY } from '../support/sandbox.ts'
import { reachable } from '../support/team.ts'

// The bundle is a team's remote with the kinds of record that 0.2 added, and the JSON is what 0.2 printed of it.
// `test/compat/freeze.ts` made them. Neither is ever made again: a change that fails here needs a migration.
const FIXTURE = 'release-0.2'

test('every record opens without a warning, and says what it said', () => {
  expectAsFrozen(cloneOfFrozen(FIXTURE).carol, frozen)
})

test('its rules, notes and workflow come out whole, and it is added to with no stored fact changed or revived', async () => {
  const { origin, carol } = cloneOfFrozen(FIXTURE)
  const before = origin.git('rev-parse', 'baton/memory')
  carol.baton('init', '--agent', 'claude-code', '--share', '--yes')
  await carol.settle()
  expect(noteOn(carol, frozen.commit)).toContain('Back off exponentially, up to one minute')
  expect(noteOn(carol, frozen.unlinked)).toBe('')
  expect(carol.baton('brief')).toContain('Open pull requests as drafts')
  expect(carol.baton('brief')).not.toMatch(/three days|fax|capitals/)

  carol.baton('flow', 'resume', frozen.intent)
  expect(carol.read(`.baton/work/${frozen.intent}/quick/plan/plan.md`)).toBe('# Plan\n\nSum the lines.\n[purged]\n')
  carol.baton('remember', 'Staging is reset every Monday')
  carol.baton('sync')

  expect(origin.git('rev-parse', 'baton/memory')).toBe(carol.tip())
  expect(carol.git('diff', '--name-only', '--diff-filter=a', before, MEMORY)).toBe('MEMORY.md')
  expect(PURGED.filter((word) => reachable(origin).includes(word))).toEqual([])
})
