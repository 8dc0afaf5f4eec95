import fc from 'fast-check'
import { expect, test } from 'vitest'
import { changedLines, changedLinesOfHunks, fingerprintOf } from '../../src/conversation/fingerprint.ts'

test('a fingerprint survives indentation, spacing, quotes and a trailing comma or semicolon', () => {
  const words = fc.array(fc.stringMatching(/^[a-z(){}=.']{4,8}$/), { minLength: 3 })
  const survives = fc.property(
    words,
    fc.constantFrom('', ';', ',', ' ,\r'),
    fc.constantFrom('"', '`'),
    (line, end, quote) => {
      const formatted = `\t${line.join('  ').replaceAll("'", quote)}${end}`
      expect(fingerprintOf(formatted)).toBe(fingerprintOf(line.join('')) ?? Number.NaN)
    },
  )
  fc.assert(survives, { seed: 3, numRuns: 200 })
})

test('a line under ten characters has none, and lines that differ have different ones', () => {
  expect(['    } else {    ', 'let a = 1234;'].map(fingerprintOf)).toEqual([undefined, undefined])
  expect(fingerprintOf('let a = 12345')).toBeTypeOf('number')
  const lines = Array.from({ length: 5000 }, (_, at) => `const limit = ${at}`)
  expect(new Set(lines.map(fingerprintOf)).size).toBe(5000)
})

test("an edit and the commit's diff of it give the same lines, without those that were kept or reformatted", () => {
  const expected = { added: [fingerprintOf('const limit = 5')], removed: [fingerprintOf('const limit = 3')] }
  expect(changedLines(["log('starting')", 'const limit = 3'], ["log('starting')", 'const limit = 5'])).toEqual(expected)
  const hunk = [
    '@@ -1 +1 @@',
    " const kept = 'here'",
    "-log('starting')",
    '-const limit = 3',
    '+log("starting");',
    '+const limit = 5;',
  ]
  expect(changedLinesOfHunks(hunk)).toEqual(expected)
})
