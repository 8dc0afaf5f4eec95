import { describe, expect, test } from 'vitest'
import { MAX_TITLE } from '../../src/conversation/summary.ts'
import { distil } from '../../src/distill/offline/distil.ts'
import { shortened } from '../../src/distill/offline/title/shorten.ts'
import { conversation, edit, ran } from './talk.ts'

const commit = (message) => ({ kind: 'commit', message })
const summaryOf = (...turns) => distil(conversation(...turns), ['/repo'])

describe('a title says what the work was', () => {
  const worked = [edit('a.ts'), commit('Fix lint'), commit('feat(billing): retry failed invoices with backoff')]

  test.each([
    ['can you add a dark theme to the settings page?', 'Add a dark theme to the settings page'],
    ['can you take a look at this?', 'billing: retry failed invoices with backoff'],
    ['/next-task', 'billing: retry failed invoices with backoff'],
  ])('after %j it is %j', (prompt, title) => {
    expect(summaryOf([prompt, ...worked]).title).toBe(title)
  })

  test("it is the plan's title, or else the closing report", () => {
    const plan = { kind: 'plan', text: '# Plan: Retry failed invoices\n\n## Steps\n1. Add a queue' }
    expect(summaryOf(['have a look', plan, edit('a.ts')]).title).toBe('Retry failed invoices')
    expect(summaryOf(['go on', edit('a.ts'), 'I added retries for failed invoices.']).title).toBe(
      'Added retries for failed invoices',
    )
  })
})

describe('in a longer session', () => {
  const chat = Array.from({ length: 8 }, (_, at) => [`what does module${at} do?`, `The module${at} reads config${at}.`])
  const titleOf = (branch, ...turns) => distil({ ...conversation(...turns, ...chat), branch }, ['/repo']).title
  const work = ['retry.ts', 'queue.ts', 'invoice.ts'].map(edit)

  test('it names the work, and not the last small commit', () => {
    const turns = [
      ['have a look at ABC-12', ...work, commit('feat: retry failed invoices with backoff')],
      ['one nit', edit('retry.ts'), commit('Rename delay to pause in the retry loop')],
    ]
    expect(titleOf('main', ...turns)).toBe('Retry failed invoices with backoff')
  })

  test("it can be a pull request's", () => {
    const create = ran('gh pr create --title "feat: export invoices as CSV" --body "See the ticket"')
    expect(titleOf('main', ['go on', ...work, create])).toBe('Export invoices as CSV')
  })

  test.each([
    ['main', 'fix the failing tests', 'fix the failing tests in retry.ts'],
    ['ana/invoice-retries', 'fix the failing tests', 'fix the failing tests on ana/invoice-retries'],
    ['ana/invoice-retries', 'Review the changes in this branch', 'Review the changes in ana/invoice-retries'],
  ])('on %s, %j gains its place', (branch, prompt, title) => {
    expect(titleOf(branch, [prompt, edit('retry.ts')])).toBe(title)
  })
})

test.each([
  [
    'Retry failed invoices with backoff, so that a short outage of the gateway loses no payment',
    'Retry failed invoices with backoff',
  ],
  [
    'Move the rounding of taxes (half up, per line) into packages/billing/src/totals.ts:120',
    'Move the rounding of taxes into totals.ts',
  ],
  [
    'When the gateway is down for more than an hour, every open invoice is charged twice',
    'When the gateway is down for more than an hour, every open invoice is…',
  ],
])('%j is shortened to %j', (sentence, title) => {
  expect(shortened(sentence).text).toBe(title)
  expect(title.length).toBeLessThanOrEqual(MAX_TITLE)
})
