import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { settingsOfFile } from '../../src/config/file.ts'
import { UserError } from '../../src/util/errors.ts'
import { holds, text } from '../support/arbitraries.ts'

test('config reads back nested or dotted, and a fault in it has a line', () => {
  holds(fc.array(text), fc.boolean(), (patterns, isNested) => {
    const file = stringify(isNested ? { redact: { patterns } } : { 'redact.patterns': patterns })
    expect(settingsOfFile(file, 'config', 'user')).toMatchObject([{ name: 'redact.patterns', value: patterns }])
  })
  holds(text, (damage) => {
    try {
      settingsOfFile(`brief:\n  ${damage}`, 'config', 'user')
    } catch (error) {
      expect(error).toBeInstanceOf(UserError)
      expect(error.message).toMatch(/^config, line \d|alias/)
    }
  })
})
