import fc from 'fast-check'
import { expect, test } from 'vitest'
import { renderItems, SUMMARY_BUDGET } from '../../src/conversation/summary.ts'
import { distil } from '../../src/distill/offline/distil.ts'
import { sentencesOf } from '../../src/distill/offline/sentences.ts'
import { conversation, ran } from './talk.ts'

const SEEDED = { seed: 11, numRuns: 200 }
const PIECES = [
  ...[
    '\n',
    '\n\n',
    '\n- ',
    '\n1. ',
    '\n## ',
    '\n| ',
    '\n|---|\n',
    '```',
    '`',
    '**',
    '"',
    '(',
    ')',
    ': ',
    ':\n',
    '. ',
    '? ',
    '。',
    ' ',
  ],
  ...[
    "We'll use ",
    'I tried ',
    ' but ',
    'Next: ',
    'never ',
    'Option 2',
    'yes',
    'do 2',
    'Want me to ',
    ' instead of ',
    'Redis',
    '\u001b[31m',
    '\r',
  ],
]
const text = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary', maxLength: 6 })), { maxLength: 40 })
  .map((parts) => parts.join(''))
const entry = fc.oneof(
  text,
  text.map((words) => ({ kind: 'plan', text: words })),
  text.map((message) => ({ kind: 'commit', message })),
  text.map((summary) => ({ kind: 'compaction', summary })),
  text.map((command) => ran(command, true)),
)

test('any conversation gives the same ranked, single, safe lines each time', () => {
  fc.assert(
    fc.property(fc.array(fc.array(entry, { maxLength: 4 }), { maxLength: 6 }), (turns) => {
      const summary = distil(conversation(...turns), ['/repo'])
      expect(distil(conversation(...turns), ['/repo'])).toEqual(summary)
      expect(new Set(summary.items.map(({ rank }) => rank)).size).toBe(summary.items.length)
      for (const line of [summary.title, ...summary.items.map((item) => item.text)]) expect(line).toMatch(/^\P{Cc}+$/u)
    }),
    SEEDED,
  )
})

test('splitting into sentences loses nothing but spaces', () => {
  const squeezed = (words) => words.replace(/\s/g, '')
  fc.assert(
    fc.property(text, (line) => squeezed(sentencesOf(line).join('')) === squeezed(line)),
    SEEDED,
  )
})

// A quadratic pattern would take minutes over these.
test.each([' ', '\n', '`', '(', '"\n', '- a:\n', 'yes ', 'I tried ', 'a. ', '/', 'never use a1. ', '字'])(
  '60,000 characters of %j fit the budget',
  (unit) => {
    const flood = `a${unit.repeat(60_000 / unit.length)}b`
    const entries = [
      flood,
      flood,
      { kind: 'plan', text: flood },
      { kind: 'commit', message: flood },
      { kind: 'compaction', summary: flood },
      ran(flood, true),
    ]
    const { items } = distil(conversation(['Build the importer'], entries), ['/repo'])
    expect(items[0]).toMatchObject({ section: 'Goal', text: 'Build the importer', rank: 1 })
    expect(renderItems(items).length).toBeLessThanOrEqual(SUMMARY_BUDGET)
  },
)
