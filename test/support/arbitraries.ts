import fc from 'fast-check'
import { expect } from 'vitest'
import { oneLine } from '../../src/util/text.ts'

export const holds = (...property) => fc.assert(fc.property(...property), { seed: 7, numRuns: 200 })

const SYNTAX = [
  ...'"\'\\`$(){}[]<>#*&|;:,-=/ \t\n\r\x1b\x9b\u202e\u2028é😀',
  ...['---', '## ', '- ', '<!--', '-->', '<!-- t1 user r1 -->', '<<EOF', '```', '\x1b[2J', '--json', '..'],
]
/** Thick with the syntax of every format here. */
export const text = fc.string({
  unit: fc.oneof(fc.constantFrom(...SYNTAX), fc.stringMatching(/^[a-z0-9]{1,5}$/)),
  maxLength: 15,
})
export const line = text.map(oneLine).filter((one) => one !== '' && one === oneLine(one))
export const slug = fc.stringMatching(/^[a-z]{1,8}$/)
export const time = fc
  .date({ min: new Date('2000-01-01'), max: new Date('2099-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString())

/** The result, or undefined if it is refused with this kind of error. */
export function unlessRefused(kind, parse) {
  try {
    return parse()
  } catch (error) {
    expect(error).toBeInstanceOf(kind)
    return undefined
  }
}
