import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseCases, score } from '../../scripts/redaction/cases.ts'
import { createRedactor } from '../../src/redact/redactor.ts'

const FOLDER = join(import.meta.dirname, 'cases')
const redact = createRedactor([])

test.each(readdirSync(FOLDER))('in %s every secret goes, and no ordinary text changes', (file) => {
  const cases = parseCases(readFileSync(join(FOLDER, file), 'utf8'))
  expect(cases.length).toBeGreaterThan(100)
  expect(score(cases, redact)).toMatchObject({ leaked: [], touched: [] })
})

test('the scorer counts a secret that is partly left, and any change to ordinary text', () => {
  const cases = parseCases('§ A heading\n\nPW=⟦red fox⟧⏎next\nkey ⟦ab¦cd⟧\na red fox\nthe end\n')
  const { leaked, touched, ...counts } = score(cases, (text) => text.replace(/red|abcd/, '[REDACTED]'))
  expect(counts).toEqual({ withSecrets: 2, ordinary: 2 })
  expect(leaked.map(({ result }) => result)).toEqual(['PW=[REDACTED] fox\nnext'])
  expect(touched.map(({ line }) => line)).toEqual([5])
  expect(() => parseCases('PW=⟦open')).toThrow('Line 1')
})
