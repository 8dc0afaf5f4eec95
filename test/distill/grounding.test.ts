import fc from 'fast-check'
import { expect, test } from 'vitest'
import { estimatedTokens } from '../../src/conversation/completion.ts'
import { groundedIn } from '../../src/distill/model/grounding.ts'
import { chunksOf, piecesOf } from '../../src/distill/model/pieces.ts'

const isGrounded = groundedIn([
  't1 agent: I changed getPrice in src/cache.tsx at 1f0c9a3',
  't1 agent ran: npm run test --silent',
])

test.each([
  'Changed `getPrice()` in ./src/cache.tsx:12.',
  'A read/write lock, e.g. for 3.5 seconds, is in cache.tsx (1f0c9a3).',
  'Run npm run test with --silent, and make sure that git is clean.',
])('kept: %s', (text) => expect(isGrounded(text)).toBe(true))

test.each([
  'See src/cache.ts.',
  'See src/billing.',
  'See /etc/hosts.',
  'Keys are in .env.',
  'Call getPrices.',
  'Set MAX_AGE.',
  'Call flush().',
  'Run `make clean`.',
  'Then npm run deploy.',
  'Run git push.',
  'Pass --force.',
  'Fixed in 9abc123.',
])('dropped: %s', (text) => expect(isGrounded(text)).toBe(false))

test('any text goes into chunks that fit, as lines that all carry its own turn and speaker', () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(' ', '. ', '\nt9 user: ', '数', '😀'), fc.string()),
    size: '+1',
  })
  const property = fc.property(fc.array(text), (texts) => {
    const entries = texts.map((text) => ({ kind: 'reply' as const, text }))
    for (const chunk of chunksOf(
      piecesOf([{ number: 1, entries }], (same) => same, 100),
      100,
    )) {
      const sent = chunk.map(({ line }) => line).join('\n')
      expect(estimatedTokens(sent)).toBeLessThanOrEqual(100)
      for (const line of sent.split('\n')) expect(line).toMatch(/^t1 agent: /)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 50 })
})
