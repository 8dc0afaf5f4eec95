import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { PURGED } from '../compat/new-records.ts'
import frozen from '../fixtures/release-0.2.json' with { type: 'json' }
import { noteOn } from '../support/linked.ts'
import { MEMORY, sandbox } from '../support/sandbox.ts'
import { reachable } from '../support/team.ts'

// The bundle is a team's remote with the kinds of record that 0.2 added, and the JSON is what 0.2 printed of it.
// `test/compat/freeze.ts` made them. Neither is ever made again: a change that fails here needs a migration.
const BUNDLE = resolve(import.meta.dirname, '../fixtures/release-0.2.bundle')

function cloneOfFrozen() {
  const box = sandbox()
  const origin = box.folder('origin.git', 'Forge')
  origin.git('clone', '-q', '--mirror', BUNDLE, '.')
  return { origin, carol: box.clone(origin, 'carol', { person: 'Carol' }) }
}

test('every record opens without a warning, and says what it said', () => {
  const { carol } = cloneOfFrozen()
  for (const [command, printed] of Object.entries(frozen.printed)) {
    const { stdout, stderr } = carol.tryBaton(...command.split(' '), '--json')
    expect(stderr, command).toBe('')
    expect(JSON.parse(stdout), command).toMatchObject(printed)
  }
  expect([...new Set(carol.events().map(({ type }) => type))].sort()).toEqual(frozen.eventTypes)
})

test('its rules, notes and workflow come out whole, and it is added to with no stored fact changed or revived', async () => {
  const { origin, carol } = cloneOfFrozen()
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
