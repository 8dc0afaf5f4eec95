import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseArguments } from '../../src/commands/shell/arguments.ts'
import { UsageError } from '../../src/util/errors.ts'
import { holds, text, unlessRefused } from '../support/arbitraries.ts'

test('operands and values arrive as typed, and any other words are a usage error', () => {
  const command = { name: 'decide', operands: '<...text>', options: { '--why <reason>': '' }, example: '' }
  const word = fc.oneof(text, fc.constantFrom('007', '3.10', '1e3', 'true', '--why', '--', '-h'))
  holds(word, fc.array(word, { minLength: 1 }), (why, words) => {
    const args = parseArguments(command, [`--why=${why}`, '--', ...words])
    expect([args.text('why'), args.operands]).toEqual([why, words])
    for (const operand of unlessRefused(UsageError, () => parseArguments(command, words))?.operands ?? [])
      expect(words).toContain(operand)
  })
})
