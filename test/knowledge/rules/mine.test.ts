import fc from 'fast-check'
import { expect, test } from 'vitest'
import { requestsIn } from '../../../src/distill/requests.ts'
import { asksIn } from '../../../src/knowledge/rules/asks.ts'
import { standsIn } from '../../../src/knowledge/rules/instruction-files.ts'
import { mineSuggestions } from '../../../src/knowledge/rules/mine.ts'
import { oftenAsked } from '../../../src/knowledge/rules/often-asked.ts'
import { rulesTiedTo } from '../../../src/knowledge/rules/paths.ts'
import { lineOfRule, ruleOfLine } from '../../../src/knowledge/rules/rule.ts'

/** Each sentence is said in a session of its own, a day after the last. */
function suggestionsOf(sentences, { mentions = 0, ...fields } = {}) {
  const sayings = sentences.map((text, at) => {
    const time = new Date(Date.UTC(2026, 2, 1 + at)).toISOString()
    const saying = { item: `i${at}`, session: `s${at}`, email: 'a@b', branch: `b${at}`, time, turn: 2 }
    return { ...saying, text, opens: false, among: 1, ruleOdds: 0, ...fields }
  })
  return mineSuggestions(sayings.flatMap(asksIn), () => mentions)
}

const mined = (sentences, options?) => suggestionsOf(sentences, options).map(({ text }) => text)
const quoted = (sentences) =>
  oftenAsked(suggestionsOf(sentences), { name: 'A', email: 'a@b' }).flatMap(({ quotes }) => quotes)

const CHANGELOG = ['can you update the changelog?', 'please update the changelog too', 'did you update the changelog?']

test.each([
  ['a request in several wordings', CHANGELOG, ['Update the changelog too']],
  ['a prohibition of a chore', ["don't push", 'no, do not push', "please don't push"], ["Don't push"]],
  ['Japanese', ['敬語で文章を書いてください', '文章は敬語にしてください'], ['文章は敬語にしてください']],
  [
    'one sentence that is worded to last',
    ['From now on, write dates in ISO format.'],
    ['From now on, write dates in ISO format.'],
  ],
  ['a request that was made once', ['update the changelog'], []],
  ['chores', Array(5).fill('commit and push, then open a PR'), []],
  ['questions', Array(3).fill('where is the changelog generated?'), []],
  ['reports', Array(3).fill('Build failed with exit code 1'), []],
  ['what was only for the moment', Array(3).fill('skip the linter for now'), []],
  [
    'two words that are shared by chance',
    ['add a banner to the login page footer', 'move the login page tests into jest'],
    [],
  ],
])('%s', (_, sentences, expected) => expect(mined(sentences)).toEqual(expected))

test('a practice is one suggestion, in whatever words it was asked for', () => {
  const [docs, ...others] = suggestionsOf(['update the docs', 'please update the readme', 'update the documentation'])
  expect([docs.sayings.length, others]).toEqual([3, []])
  const reuse = ['reuse the date parser', 'remove the duplicated mapping', 'can you dedupe the query builders?']
  expect(suggestionsOf(reuse).map(({ sayings }) => sayings.length)).toEqual([3])
})

test.each([
  ['a practice that recurs', CHANGELOG, ['please update the changelog too']],
  [
    'what is worded as a rule',
    ['we should be using our logger wherever we can'],
    ['we should be using our logger wherever we can'],
  ],
  [
    'a feature that comes up often',
    ['show the total in the cart', 'show the cart total in red', 'hide the cart total'],
    [],
  ],
  ['a task that is set often', Array(6).fill('check the invoice totals'), []],
  ['words that point at the moment', ['maybe add tests for this', 'add a test for it', 'add tests here'], []],
  ['a limit on one task', Array(3).fill("don't commit anything, just look"), []],
  ['what was said once, and plainly', ['add a test', 'use the blue icon'], []],
  [
    'only the clause that asks, with all that belongs to it',
    [
      'leave #12 open - file a ticket in Board: Payments - then move on to #13',
      'for #40, file a ticket in Board: Payments',
    ],
    ['file a ticket in Board: Payments'],
  ],
  ['no clause without its condition', ['if #12 is slow, add a test', 'if #40 is back, add a test'], []],
])('the brief quotes, or leaves out, %s', (_, sentences, expected) => expect(quoted(sentences)).toEqual(expected))

test('two sessions of one day and one branch are one piece of work, and what people mostly just talk about is the product', () => {
  expect(mined(CHANGELOG.slice(0, 2))).toHaveLength(1)
  expect(mined(CHANGELOG.slice(0, 2), { time: '2026-03-01T10:00:00.000Z', branch: 'docs' })).toHaveLength(0)
  const banner = Array(3).fill('update the sale banner')
  expect(mined(banner)).toHaveLength(1)
  expect(mined(banner, { mentions: 30 })).toHaveLength(0)
})

test('a later reversal ends a suggestion, and a single exception does not', () => {
  expect(mined([...CHANGELOG, "don't update the changelog"])).toEqual(['Update the changelog too'])
  expect(mined([...CHANGELOG, "Don't update the changelog anymore."])).toEqual(["Don't update the changelog anymore."])
  expect(mined([...CHANGELOG, ...Array(2).fill("don't update the changelog")])).toEqual(["Don't update the changelog"])
})

test('a request is a part of the text that it was found in', () => {
  const words = fc.constantFrom(
    'can you',
    'never',
    "don't",
    'add',
    'x',
    ',',
    ' - ',
    '(',
    ')',
    '?',
    '.',
    'and',
    'ください',
  )
  const line = fc.array(words, { maxLength: 30 }).map((parts) => parts.join(' '))
  fc.assert(
    fc.property(line, (text) =>
      requestsIn(text).every(
        ({ sentence, clauses }) => text.includes(sentence) && clauses.every((clause) => sentence.includes(clause.text)),
      ),
    ),
    { seed: 14 },
  )
})

test("a rule's paths come back from its line, and cover files, folders and patterns", () => {
  const path = fc.stringMatching(/^[\w/*.,() [\]]{1,12}$/)
  const rule = fc.record({ text: fc.stringMatching(/^[\w ,.()`]{1,30}$/), paths: fc.array(path) })
  fc.assert(
    fc.property(rule, (each) => void expect(ruleOfLine(lineOfRule(each))).toEqual({ ...each })),
    { seed: 14 },
  )
  const rules = ['src/api', 'app/[id]/page.tsx', '*.sql', 'src/**/*.css'].map((each) => ({ paths: [each] }))
  const tiedTo = (file) => rulesTiedTo(rules, [file]).flatMap(({ paths }) => paths)
  const files = ['src/api/a.ts', 'src/apis.ts', 'app/[id]/page.tsx', 'db/1.sql', 'src/a/b.css', 'b.css', '../x.sql']
  expect(files.map(tiedTo)).toEqual([['src/api'], [], ['app/[id]/page.tsx'], ['*.sql'], ['src/**/*.css'], [], []])
})

test('a rule is written down only where a sentence starts with it', () => {
  const isWritten = standsIn(
    () => '# Notes\n\n- Never use tabs\n1. **Keep** amounts\n   in `cents`. Round late: it is safer\n',
  )
  const texts = [
    'Use tabs',
    'Never use tabs.',
    'Keep amounts in cents',
    'Round late: it is safer',
    'Keep amounts in euros',
  ]
  expect(texts.map(isWritten)).toEqual([false, true, true, true, false])
})

test('what is asked in three sessions is quoted in a second wording too, where that says more', () => {
  const asked = ['respond to the PR comments', 'please respond to the PR comments', 'reply directly to the PR comments']
  expect(quoted(asked).join(' / ')).toMatch(/respond to the PR comments.* \/ reply directly/)
  expect(quoted(asked.slice(1))).toHaveLength(1)
})
