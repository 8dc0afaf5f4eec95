import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseSince, parseUntil } from '../../src/sessions/filter.ts'
import { UsageError } from '../../src/util/errors.ts'
import { holds, text, time, unlessRefused } from '../support/arbitraries.ts'

test('a time reads as itself, an age counts back, and all else is a usage error', () => {
  holds(time, fc.nat(999), fc.oneof(text, fc.stringMatching(/^\d{4}-\d\d-\d\d$/)), (iso, hours, other) => {
    const [now, day] = [Date.parse(iso), iso.slice(0, 10)]
    expect(parseSince(iso)).toBe(iso)
    expect(parseSince(day) <= iso && iso <= parseUntil(day)).toBe(true)
    expect(Date.parse(parseSince(`${hours} hours ago`, now))).toBe(now - hours * 3_600_000)
    const read = unlessRefused(UsageError, () => parseSince(other))
    if (read && other.includes('-')) expect(read.slice(0, 10)).toBe(other)
  })
})
