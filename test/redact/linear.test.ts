import { runInNewContext } from 'node:vm'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createRedactor } from '../../src/redact/redactor.ts'
import { HARMLESS, KEYS, SECRETS } from './cases.ts'

const redact = createRedactor([])

// A regular expression's steps cannot be counted, so this is a guard against a hang, which can also stop one.
// A megabyte takes a fraction of a second in linear time, and many minutes in quadratic time.
const LENGTH = 1_000_000
const HANG_MS = 60_000

test('a megabyte that repeats any piece of any example, in its place, is read to its end', () => {
  const example = fc.constantFrom(...KEYS, ...SECRETS.map((text) => text.replace(/[«»]/g, '')), ...HARMLESS)
  const property = fc.property(example, fc.nat(), fc.integer({ min: 1, max: 12 }), (text, place, length) => {
    const at = place % text.length
    const piece = text.slice(at, at + length)
    const hostile = `${text.slice(0, at)}${piece.repeat(LENGTH / piece.length)}${text.slice(at)}\n${KEYS[0]}`
    expect(runInNewContext('redact(hostile)', { redact, hostile }, { timeout: HANG_MS }).includes(KEYS[0])).toBe(false)
  })
  fc.assert(property, { seed: 7, numRuns: 25, endOnFailure: true })
})
