import { describe, expect, test } from 'vitest'
import { distil } from '../../src/distill/offline/distil.ts'
import { reasonIn } from '../../src/distill/offline/reason.ts'
import { sentencesOf } from '../../src/distill/offline/sentences.ts'
import { conversation, edit } from './talk.ts'

const commit = (message) => ({ kind: 'commit', message })
const summaryOf = (...turns) => distil(conversation(...turns), ['/repo'])
const decisionsIn = (...turns) => summaryOf(...turns).items.filter(({ section }) => section === 'Decisions')
const loggedIn = (...turns) => decisionsIn(...turns).filter(({ tentative }) => !tentative)

const CHANGE = 'Store coupon codes as hashes instead of plain text to avoid leaking them in backups.'

describe('a decision stands alone', () => {
  test.each([
    [CHANGE, 'to avoid leaking them in backups'],
    ['We will use SQLite because it needs no server.', 'it needs no server'],
    ['I went with MiniSearch rather than Lunr. It supports prefix search.', 'It supports prefix search'],
    ['Wir verwenden Streams, weil die Dateien groß sind.', 'die Dateien groß sind'],
    ["Let's go with NATS instead of RabbitMQ.", undefined],
  ])('%j has the reason %j', (text, why) => {
    const logged = loggedIn(['Build the shop', edit('a.ts'), text])
    expect(logged.map((item) => [item.text, item.why])).toEqual([[text, why]])
  })

  test("a commit's body gives the fault that it mends as the reason", () => {
    const cause = 'The old lock was lost when the process crashed, which caused duplicate invoices.'
    const choice = 'Replace the in-memory invoice lock with a database lease instead of a mutex.'
    expect(loggedIn(['Fix billing', edit('a.ts'), commit(`Fix billing\n\n${cause} ${choice}`)])).toMatchObject([
      { text: `${choice} Why: ${cause}`, why: cause.slice(0, -1) },
    ])
  })

  test('one that the commit and the report both tell is logged once', () => {
    const report = 'Coupon codes are now stored as hashes instead of plain text, so backups cannot leak them.'
    expect(loggedIn(['Fix coupons', edit('a.ts'), commit(`Hash coupons\n\n${CHANGE}`), report])).toHaveLength(1)
  })

  test('one with no subject stays in the summary and out of the log', () => {
    const turn = ['Fix coupons', edit('a.ts'), commit('Fix\n\nUses a set instead of a list to avoid duplicates.')]
    expect(decisionsIn(turn)).toMatchObject([{ tentative: true }])
  })

  test('the same words are only a proposal where nothing was changed, or in a plan that was not carried out', () => {
    expect(loggedIn(['Review the coupons', CHANGE])).toEqual([])
    const plan = { kind: 'plan', text: '# Protect coupons\n\n## Design\nWe will use HMAC because it is keyed.' }
    expect(loggedIn(['Protect coupons', plan])).toEqual([])
    expect(loggedIn(['Protect coupons', plan, edit('a.ts')])).toHaveLength(1)
  })

  test.each([
    ['The plan is ready. What would you like to do next?', 'Run the review'],
    ['Can you reproduce the crash?', 'No'],
  ])('the answer to %j is no decision', (question, text) => {
    expect(decisionsIn(['Fix the crash'], [{ kind: 'prompt', via: 'answer', question, text }])).toEqual([])
  })

  test("the user's qualification is part of the choice, and the agent's reason is not", () => {
    const options =
      'Options:\n1. No telemetry\n2. Telemetry behind a flag\n\nI recommend 2 because it stays off. Which do you prefer?'
    const decisions = decisionsIn(['Add telemetry', options], ['2, but enabled by default', 'Done.'])
    expect(decisions.map(({ text }) => text)).toEqual(['Chose: Telemetry behind a flag, but enabled by default'])
  })

  test('a list that is headed as decisions stands under Decisions', () => {
    const reply =
      '**Decisions locked:**\n1. **Audit history**: a table of its own\n\n**Open decisions:**\n- Retention of old rows'
    expect(decisionsIn(['Plan the registry', reply]).map(({ text }) => text)).toEqual([
      'Audit history: a table of its own',
    ])
  })

  test('an option is told with the question that it answers', () => {
    const options = 'Options:\n1. At commit time\n2. Every night\n\nWhen should the index be rebuilt?'
    expect(decisionsIn(['Add search', options], ['1', 'Done.'])).toMatchObject([
      { text: 'When should the index be rebuilt? → At commit time' },
    ])
  })
})

describe('the log is spared', () => {
  const committed = (body) => ['Build the shop', edit('a.ts'), commit(`Build the shop\n\n${body}`)]
  const form = { kind: 'prompt', via: 'answer', question: 'Should old carts get coupons?', text: 'Only new carts' }

  test.each([
    ['an answered question', [['Add coupons'], [form, edit('a.ts')]]],
    ['narration', [['Add logs', "I'll use `console.warn` here since it is an edge case.", edit('a.ts'), 'Done.']]],
    [
      'a fragment',
      [
        [
          'Add a reset',
          edit('a.ts'),
          '## Decisions\n- Use `QuietError`: When we print our own hint (no cart, no user)',
        ],
      ],
    ],
    [
      'a minor refactor',
      [committed('Hoist the price lookup outside the cart loop to avoid repeated database queries.')],
    ],
    [
      'a change of looks',
      [committed('Use a blue border instead of padding on the cart button to avoid overflow on mobile.')],
    ],
    [
      'a rambling prompt',
      [
        ['Show carts', 'Done.'],
        [
          'hmm why is it so slow, I think what I want is we keep the grouping by user instead of by day and drop the lines',
          edit('a.ts'),
        ],
      ],
    ],
  ])('%s', (_, turns) => {
    expect(loggedIn(...turns)).toEqual([])
  })

  test('the same point many turns later', () => {
    const chat = Array.from({ length: 6 }, (_, at) => [`what does module${at} do?`, `It reads config${at}.`])
    const again = 'Hash coupon codes in the database rather than keep plain text, so a stolen backup leaks no secret.'
    expect(loggedIn(committed(again))).toHaveLength(1)
    expect(loggedIn(committed(CHANGE), ...chat, committed(again))).toHaveLength(1)
  })
})

test.each([
  [
    'Since the vault has one user (its owner, or a guest), grant every access check.',
    'the vault has one user (its owner, or a guest)',
  ],
  ['Keep the old reader for backward compatibility.', 'for backward compatibility'],
  ['Index the orders by day to improve the report query.', 'to improve the report query'],
  ['Use one queue for refunds.', undefined],
])('the reason in %j is %j', (decision, why) => {
  expect(reasonIn(decision)).toBe(why)
})

test('a chore that the user picked from a list is no instruction', () => {
  const { items } = summaryOf(
    ['Add a cache', 'Left to do:\n1. Run the tests to see them fail\n2. Add eviction'],
    ['1', 'Done.'],
  )
  expect(items.filter(({ section }) => section === 'Instructions')).toEqual([])
})

describe("a subagent's report", () => {
  const report = (text) => ({ kind: 'report', text })

  test('counts, with the decisions behind its edits', () => {
    expect(loggedIn(['Fix coupons', edit('a.ts'), report(CHANGE), 'Done.'])).toMatchObject([{ text: CHANGE }])
    const cause = 'The root cause is a missing await in `flush()`.'
    expect(summaryOf(['Why are rows lost?', report(cause)]).items.map(({ text }) => text)).toContain(cause)
  })

  test.each([CHANGE, 'We will use HMAC because it is keyed.', 'Next steps:\n- Hash the coupon codes'])(
    'does not count where it changed nothing and says %j',
    (advice) => {
      const { items } = summaryOf(['Review the shop', report(advice), edit('notes.md'), 'Done.'])
      expect(items.filter(({ text }) => /HMAC|coupon/.test(text))).toEqual([])
    },
  )
})

test.each(['the U.S. Treasury', 'the U.K. office', 'the 9 a.m. Monday job', 'Acme Inc. Europe', 'Mrs. Patel'])(
  'the stops in %j end no sentence',
  (name) => {
    const sentence = `I added the retry limit that ${name} needs.`
    expect(sentencesOf(`${sentence} It is 3.`)).toEqual([sentence, 'It is 3.'])
  },
)
