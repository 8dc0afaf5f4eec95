import { expect, test } from 'vitest'
import { concerning } from '../../src/review/branch/earlier.ts'
import { saidIn } from '../../src/review/branch/said.ts'

const ENDED = '2026-03-02T10:00:00.000Z'
const item = (section, text, turn = 1, more = {}) => ({ section, text, turn, speaker: 'agent', ...more })
const link = (commit, request, turns, lines = 10) => ({
  ...{ id: `link-${commit}`, commit, time: ENDED },
  data: { request, turns, matched: [lines, lines] },
})
const commit = (id, subject = 'Change', minutesAfter = -1) => ({
  ...{ id, subject, files: ['receipt.js'] },
  authoredAt: Date.parse(ENDED) + minutesAfter * 60_000,
})

function share(name, items, links, distiller = 'offline') {
  const ranked = items.map((each, at) => ({ ...each, rank: at + 1 }))
  return { session: { name, distiller, endedAt: ENDED, files: [], items: ranked }, links, turns: [0, Infinity] }
}

const said = (section, shares, commits) =>
  saidIn(shares, { commits })
    .filter((each) => each.section === section)
    .map(({ text, remark }) => (remark ? `${text} [${remark}]` : text))

test('the request behind most of the code comes first, a later one says why its commit exists, and errands go', () => {
  const goal = 'Print a receipt for each paid order'
  const shares = [
    share('small', [item('Goal', 'Show the shop name on the receipt footer')], [link('a', '', [1, 1], 3)]),
    share('errand', [item('Goal', 'fix lint')], [link('b', 'fix lint', [1, 1], 2)]),
    share(
      'large',
      [item('Goal', goal)],
      [
        link('c', goal, [1, 1], 200),
        link('d', 'The card number shows on the receipt, which the bank forbids', [2, 2]),
        link('e', 'go on with the second and third options, and then stop for lunch', [3, 3]),
      ],
    ),
  ]
  expect(said('Goal', shares, [commit('d', 'Mask the card number'), commit('e', 'Wrap long lines')])).toEqual([
    goal,
    'Show the shop name on the receipt footer',
    'The card number shows on the receipt, which the bank forbids [for d]',
  ])
})

test("an order for the moment and a pasted log are no constraints, but a model's choice is trusted", () => {
  const texts = [
    'Do not touch the printer driver',
    '依存関係を追加しないで',
    'open a ticket for this',
    'not ok '.repeat(50),
  ]
  const items = texts.map((text) => item('Instructions', text))
  expect(said('Instructions', [share('one', items, [])], [])).toEqual(texts.slice(0, 2))
  expect(said('Instructions', [share('one', items, [], 'haiku')], [])).toEqual(texts)
})

test('a doubtful decision is shown only if it gives a reason on the way to a commit', () => {
  const items = [
    item('Decisions', 'Draw a box because it looks tidy', 1, { tentative: true, why: 'it looks tidy' }),
    item('Decisions', 'Print plain text because tills are old', 2, { tentative: true, why: 'tills are old' }),
    item('Decisions', 'Renamed a variable', 2, { tentative: true }),
  ]
  expect(said('Decisions', [share('one', items, [link('a', '', [2, 3])])], [commit('a')])).toEqual([
    'Print plain text because tills are old [less sure]',
  ])
})

test('a step that later commits have overtaken goes, unless it says that something was left out', () => {
  const [step, leftOut] = ['Wrap long product names', 'Refund receipts are not implemented']
  const stepsAfter = (later, texts) => {
    const commits = Array.from({ length: later }, (_, at) => commit(`later-${at}`, 'Change', 5))
    const items = texts.map((text) => item('Next steps', text))
    return said('Next steps', [share('one', items, [link('a', '', [1, 1])])], [commit('a'), ...commits])
  }
  expect(stepsAfter(0, [step, 'Run the tests and the linter once more', 'Commit the changes'])).toEqual([step])
  expect(stepsAfter(1, [step])).toEqual([`${step} [1 commit came after]`])
  expect(stepsAfter(3, [step, leftOut])).toEqual([`${leftOut} [3 commits came after]`])
  const checklist = Array.from({ length: 12 }, (_, at) => `Check line ${at} of the receipt`)
  expect([stepsAfter(0, checklist).length, stepsAfter(1, checklist).length]).toEqual([3, 0])
})

test("an earlier decision of a wide commit needs the change's symbol or its subject, not just a file", () => {
  const placed = (text) => ({ decision: { text, inferred: true }, files: ['a.js', 'b.js', 'c.js'], paths: [] })
  const near = ['Keep logs for a week', 'Tax bands come from a table', 'Have roundTotal round down'].map(placed)
  expect(concerning(near, ['a.js'], '-  roundTotal(sum)', 'Add reduced tax bands')).toMatchObject([
    { text: 'Have roundTotal round down', through: 'roundTotal' },
    { text: 'Tax bands come from a table', through: 'a.js' },
  ])
})

test("commits of other files than the session's do not finish its next step", () => {
  const own = share('one', [item('Next steps', 'Handle line breaks inside quoted cells')], [])
  const later = ['a', 'b', 'c'].map((id) => commit(id, 'Change', 5))
  const withFiles = (files) => [{ ...own, session: { ...own.session, files } }]
  expect(said('Next steps', withFiles(['csv.js']), later)).toEqual([
    'Handle line breaks inside quoted cells [3 commits came after]',
  ])
  expect(said('Next steps', withFiles(['receipt.js']), later)).toEqual([])
})
