import { expect, test } from 'vitest'
import { plant } from '../support/plant.ts'
import { sandbox } from '../support/sandbox.ts'

const browser = { BROWSER: 'sh -c \'cp "$0" "$HOME/opened.html"\'' }

test('view opens a page that is outside the work tree, and --out only writes one', () => {
  const repo = sandbox().repo('my app').with(browser)
  repo.baton('decide', 'Use SQLite', '--why', 'one file')
  const tip = repo.tip()
  expect(repo.json('view', '--out', '../new/page.html')).toMatchObject({ opened: false, decisions: 1, sessions: 0 })
  expect(repo.read('../new/page.html')).toContain('Use SQLite')
  expect(repo.exists(`${repo.home}/opened.html`)).toBe(false)
  expect(repo.baton('view')).toMatch(/^Opened .*: 0 sessions, 1 decision, 0 commits, 0 workflows/)
  expect(repo.read(`${repo.home}/opened.html`)).toContain('Use SQLite')
  expect([repo.tip(), repo.git('status', '--porcelain', '--ignored')]).toEqual([tip, ''])
})

test('it says so when no browser opens, the file cannot be written or a record is bad', () => {
  const repo = sandbox().repo().with({ BROWSER: 'no-such-browser' })
  repo.baton('remember', 'Staging is reset on Mondays')
  plant(repo, { 'sessions/2026/03/01/bad.md': 'no front matter' })
  expect(repo.tryBaton('view')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Wrote .*\nNo browser opened it/),
    stderr: expect.stringContaining('Skipped sessions/2026/03/01/bad.md'),
  })
  expect(repo.tryBaton('view', '--out', '.')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot be written'),
  })
})

test("a purge removes Baton's copy of the page, and the next one is without the text", () => {
  const repo = sandbox().repo().with(browser)
  repo.baton('diary', 'The merger closes in June')
  const { path } = repo.json('view')
  expect(repo.read(path)).toContain('merger')
  repo.baton('forget', 'The merger closes in June', '--purge', '--yes')
  expect(repo.exists(path)).toBe(false)
  expect(repo.read(repo.json('view').path)).not.toContain('merger')
})
