import { expect, test } from 'vitest'
import { fitted } from '../../src/review/branch/outline.ts'
import { reviewAsText } from '../../src/review/branch/text.ts'
import { projectAt } from '../../src/review/post/forge.ts'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'
import { GUIDES } from '../workflow/support.ts'

const textsOf = (points) => points.map(({ text }) => text)
const saying = (...words) => words.map((word) => expect.stringContaining(word))

test('a review has what was asked, decided, dropped and left, and what it runs into', async () => {
  const repo = initialised()
  agentCommit(repo, 'cache.js', 'keep prices in a file')
  agentCommit(repo, 'mail.js', 'queue the mail on disk')
  await repo.settle()
  const old = repo.json('decide', 'Cache for an hour', '--why', 'prices seldom move')
  repo.baton('remember', 'Never cache card numbers (applies to `cache.js`)')
  repo.baton('remember', 'Sign every mail (applies to `mail.js`)')

  repo.git('switch', '-qc', 'expiry')
  const session = claudeSession(repo).prompt('Make the price cache expire. Do not add any dependencies.')
  session.reply('I tried a timer, but it failed because it kept the process alive.').edit('cache.js')
  session
    .reply('We will check the age on each read instead of sweeping because reads are rare.')
    .commit('Expire prices')
  await session.reply('Expiry is in place. Next, add a test for a clock that is set back.').end()
  const first = repo.json('decide', 'Cache for a minute', '--why', 'sales start on the minute', '--supersedes', old.id)
  repo.baton('decide', 'Cache for ten seconds', '--why', 'a minute was too long', '--supersedes', first.id)
  const byHand = repo.commit('Fix a typo', { 'README.md': '# Shop\n' })

  const review = repo.json('review')
  expect(review).toMatchObject({ range: 'main..expiry', branch: 'expiry', files: ['README.md', 'cache.js'] })
  expect(textsOf(review.asked)).toEqual(saying('price cache expire'))
  expect(textsOf(review.constraints)).toEqual(saying('any dependencies'))
  expect(textsOf(review.decisions)).toEqual(saying('ten seconds', 'age on each read'))
  expect(textsOf(review.dropped)).toEqual(saying('a timer', 'for a minute'))
  expect(textsOf(review.unfinished)).toEqual(saying('clock that is set back'))
  expect(review.supersedes).toMatchObject([{ id: old.id, by: first.id }])
  expect(review.earlier).toMatchObject([{ text: expect.stringContaining('prices in a file'), through: 'cache.js' }])
  expect(textsOf(review.rules)).toEqual(['Never cache card numbers'])

  const text = repo.baton('review')
  expect(text).toContain('- Cache for ten seconds. Why: a minute was too long [recorded by Alice]')
  expect(text).toContain(`Commits with no session\n- ${byHand.slice(0, 8)} Fix a typo\n\n`)
  expect(repo.baton('review', '--markdown')).toContain('#### Tried and dropped\n\n- I tried a timer')
})

test('a session that made two branches gives each its own part, also after the merge', async () => {
  const repo = initialised()
  repo.git('switch', '-qc', 'tax')
  const session = claudeSession(repo)
  change(session, 'tax.js', 'keep the rates in a table').commit('Add tax')
  await repo.settle()
  repo.git('switch', '-qc', 'mail', 'main')
  change(session, 'mail.js', 'queue the mail on disk').commit('Add mail')
  await session.end()
  expect(repo.baton('review')).toMatch(/Asked\n- .*mail\.js.*\nDecided\n- .*queue the mail.*\n\n/)

  repo.git('switch', '-q', 'main')
  const before = repo.json('review', 'tax')
  expect(textsOf(before.decisions)).toEqual(saying('rates in a table'))
  repo.git('merge', '-q', '--no-ff', '-m', 'Merge pull request #3 from acme/tax', 'tax')
  repo.git('branch', '-qD', 'tax')
  for (const range of [repo.git('rev-parse', 'HEAD'), 'HEAD^1..HEAD^2', 'HEAD^1...HEAD^2']) {
    const after = repo.json('review', range)
    expect([after.commits, textsOf(after.decisions)]).toEqual([before.commits, textsOf(before.decisions)])
  }
  expect(repo.baton('review')).toMatch(/0 commits[\s\S]*name a branch, a merge commit or a range/)
})

test("a review shows the branch's workflow, with failed checks, overrides and skipped stages", () => {
  const repo = sandbox().repo()
  repo.git('switch', '-qc', 'export')
  repo.commit('Require the tests', { [GUIDES]: 'verify:\n  required_checks:\n    tests: test -f mended\n' })
  const flow = (...args) => repo.tryBaton('flow', ...args)
  flow('start', 'Export invoices', '--scope', 'quick')
  flow('skip', '--reason', 'It is one line')
  for (const step of ['done', 'approve']) flow(step)
  flow('check', 'tests', '--', 'test', '-f', 'mended')
  flow('override', '--reason', 'The runner is down')
  for (const step of ['done', 'approve']) flow(step)
  const text = repo.baton('review')
  expect(text).toMatch(
    /failing\n- tests: `test -f mended` failed[\s\S]*Alice overrode tests at verify: The runner is down/,
  )
  expect(text).toContain('skipped plan: It is one line')
  expect(text).toMatch(/Workflow\n- Export invoices \[scope quick; completed\]\n- Gates approved: .*verify by Alice/)
})

test('bad input names its cause', () => {
  const box = sandbox()
  const repo = box.repo()
  const failure = (...args) => repo.tryBaton('review', ...args).stderr
  expect(failure('main..nowhere')).toContain('There is no commit or branch "nowhere"')
  expect(failure('--', '--all')).toContain('There is no commit or branch "--all"')
  expect(failure('--pr', '3')).toContain('--pr needs --post')
  expect(failure('--post', '--forge', 'gitea')).toContain('--forge takes github or gitlab')
  expect(repo.with({ PATH: box.bin }).tryBaton('review', '--post').stderr).toContain('Posting needs gh')

  repo.git('switch', '-qc', 'long')
  for (const subject of ['One', 'Two']) repo.commit(subject)
  const shallow = box.clone(repo, 'shallow', { flags: ['--depth=1', '--no-single-branch'] })
  expect(shallow.tryBaton('review', 'origin/main..HEAD').stderr).toContain('the review is partial')
})

test.each([
  [24, 80],
  [40, 100],
  [60, 200],
])('a long review fits %i rows of %i columns, and keeps every heading', (rows, columns) => {
  const lines = Array.from({ length: 30 }, (_, at) => ({
    text: 'word '.repeat(5 + at * 7),
    note: 'recorded',
    source: 'x',
  }))
  const parts = Array.from({ length: 8 }, (_, at) => ({
    heading: `Part ${at}`,
    lines: at % 2 ? lines : lines.toReversed(),
    more: 0,
  }))
  const text = reviewAsText(fitted({ title: 'Review', summary: 'Much', parts }, { rows, columns }))
  expect(text.match(/^Part \d \(\d+ of 30\)\n- word/gm)).toHaveLength(8)
  expect(text.split('\n').reduce((sum, line) => sum + Math.ceil((line.length || 1) / columns), 0)).toBeLessThan(rows)
})

test("every form of a remote's address names the same project, and a folder names none", () => {
  const forms = [
    'git@GitHub.com:Acme/Shop.git',
    'ssh://git@github.com:22/acme/shop',
    'https://me:x@github.com/acme/shop.git/',
  ]
  expect(forms.map(projectAt)).toEqual(forms.map(() => ({ host: 'github.com', path: 'acme/shop' })))
  expect(
    ['/srv/acme/shop.git', '../shop', 'C:\\acme\\shop', 'file:///acme/shop'].flatMap((url) => projectAt(url) ?? []),
  ).toEqual([])
})

test('on main, HEAD by name is its last commit, and with no name what is not pushed', () => {
  const repo = sandbox().repo()
  const id = repo.commit('Squash a branch', { 'a.js': 'a\n' })
  expect(repo.json('review', 'HEAD').commits).toMatchObject([{ id }])
  expect(repo.json('review').commits).toEqual([])
})
