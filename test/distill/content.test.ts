import { expect, test } from 'vitest'
import { hasContent } from '../../src/distill/content.ts'
import { editedFiles, relativeText } from '../../src/distill/paths.ts'
import { conversation, edit, ran, sections } from './talk.ts'

const RETOLD = 'Last time we decided to use SQLite because it is embedded.'

test.each([
  [[]],
  [[['/clear'], ['/exit']]],
  [[['/recover', ran('git-baton recover'), RETOLD]]],
  [[['/baton-status', 'Nothing is pending.']]],
  [[['hi', 'Hello! How can I help?']]],
])('nothing was asked or done in %j', (turns) => {
  expect(hasContent(conversation(...turns))).toBe(false)
})

test.each([
  [[['fix it']]],
  [[['exit code']]],
  [[['again']]],
  [[['hi, fix the build']]],
  [[['/review 12']]],
  [[['/recover', RETOLD, edit('db.ts')]]],
  [[['/home/me/a.ts crashes']]],
])('something was in %j', (turns) => {
  expect(hasContent(conversation(...turns))).toBe(true)
})

test("Baton's own output is not distilled again, but the work after it is", () => {
  const work = [edit('db.ts'), 'Added the first migration.']
  for (const opening of [['/recover'], ['Where were we?', ran('baton recover')]]) {
    const summary = sections([...opening, RETOLD, ...work, ran('baton sync', true)])
    expect(JSON.stringify(summary)).not.toMatch(/SQLite|baton|recover/)
    expect(summary.Progress).toEqual(['Added the first migration.'])
  }
})

test('the brief retold is dropped, and a finding made after a search is kept', () => {
  const found = "We'll use WAL mode because readers block."
  expect(sections(['Where were we?', RETOLD]).Decisions).toBeUndefined()
  expect(sections(['Why is it slow?', ran('baton search slow'), ran('npm run bench'), found]).Decisions).toEqual([
    found,
  ])
})

test.each([
  ['see /w/app/src/a.ts:3', 'see src/a.ts:3'],
  ['see /w/app/.trees/x/src/a.ts', 'see src/a.ts'],
  ['cd /w/app && ls /w/app/', 'cd . && ls .'],
  ['/w/app2/a.ts and /srv/w/app/a.ts', '/w/app2/a.ts and /srv/w/app/a.ts'],
  ['/home/ann/.ssh and /Users/bo.b/x', '~/.ssh and ~/x'],
  ['c:\\Code\\App\\src\\a.ts and C:\\Users\\ann\\x', 'src\\a.ts and ~\\x'],
  ['https://example.com/home/page', 'https://example.com/home/page'],
])('%j reads as %j', (text, relative) => {
  expect(relativeText(text, ['/w/app/', '/w/app/.trees/x', 'C:\\Code\\App'])).toBe(relative)
})

test('edited files are relative, once each, and inside a root', () => {
  const paths = [
    '/w/app/a.ts',
    '/w/app/x/../a.ts',
    '/w/app/../b.ts',
    '/w/app2/c.ts',
    './d.ts',
    '../e.ts',
    'c:\\code\\app\\src\\F.ts',
  ]
  const turn = { number: 1, entries: paths.map((path) => ({ kind: 'edit', path })) }
  expect(editedFiles([turn], ['/w/app', 'C:\\Code\\App'])).toEqual(['a.ts', 'd.ts', 'src/F.ts'])
})
