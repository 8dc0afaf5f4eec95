import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { initialised } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'

const raw = String.raw
const listing = (pattern) => `redact:\n  patterns:\n    - ${pattern}\n`
const PLAIN = listing(raw`'ACME-\d{8}'`)

test('patterns work in every spelling of the file, and in every way of writing them', () => {
  const repo = sandbox().repo()
  const files = {
    '.baton.yml': listing(raw`“AA-\d{8}”`),
    '.Baton.yaml': raw`redact.patterns: [/bb-\d+/gi, "\\bCC-\\d+\b", ‘DD–\d+’]`,
    '.baton.yaml': `redact:\n  patterns: |\n    # Tickets\n    EE-\\d+\n\n    - 'FF-\\d+'\n    /GG-\\d{8}/ # Orders\n`,
    [`${repo.home}/.config/baton/Config.yml`]: listing(raw`HH-\d+`),
    [`${repo.home}/.baton.yaml`]: listing(raw`II-\d+`),
  }
  // Where the file system ignores case, the second file is the third.
  for (const [path, text] of Object.entries(files)) repo.write(path, text)
  const keepsCase = repo.read('.Baton.yaml') !== repo.read('.baton.yaml')
  repo.git('config', '--add', 'baton.Redact.patterns', raw`/JJ-\d+/`)
  repo.git('config', '--add', 'baton.redact.patterns', raw`["KK-\\d+"]`)
  const names = [
    'AA',
    ...(keepsCase ? ['BB', 'CC', 'DD'] : []),
    'EE',
    'FF',
    'GG',
    'HH',
    'II',
    'JJ',
    'KK',
    'LL',
    'MM',
    'ZZ',
  ]
  const typed = names.map((name) => `${name}-12345678`).join(' ')
  const { text } = repo.with({ BATON_REDACT_PATTERNS: `"LL-\\d+"\nMM-\\d+` }).json('remember', typed)
  expect(text).toBe(`${'[REDACTED] '.repeat(names.length - 1)}ZZ-12345678`)
})

const file = (path, text) => (repo) => repo.write(path, text) && repo
const project = (text) => file('.baton.yaml', text)
const variable = (name, value) => (repo) => repo.with({ [name]: value })
const gitConfig = (key, value) => (repo) => {
  repo.git('config', key, value)
  return repo
}

test.each([
  [project('redcat:\n  patterns: [ACME]\n'), /\.baton\.yaml, line 2: redcat\.patterns is not a setting/],
  [project('redact:\n  pattern: ACME\n'), /line 2: redact\.pattern is not a setting/],
  [project('redact:\npatterns: [ACME]\n'), /line 2: patterns is not a setting/],
  [project('memory:\n  redact:\n    patterns: [ACME]\n'), /memory\.redact\.patterns is not a setting/],
  [project('private: true\n'), /private is not a setting.*baton private/],
  [project(listing('ACME-(')), /line 3: the pattern ACME-\( .* is not a regular expression/],
  [project(listing(raw`“ACME-\d+`)), /typeset quote/],
  [project(listing('12345678')), /12345678 .* is not text/],
  [project('redact:\n  patterns: >\n    ACME-\\d+\n    FOO-\\d+\n'), /as one pattern/],
  [project('redact:\n  patterns:\n    ACME-\\d+\n    FOO-\\d+\n'), /as one pattern/],
  [project('redact:\n  patterns: ACME-\\d+, FOO-\\d+\n'), /looks like several/],
  [project('redact:\n  patterns: #\\d{8}\n'), /as a comment/],
  [file('.baton.yaml.txt', PLAIN), /\.baton\.yaml\.txt has redact\.patterns.* Move them to \.baton\.yaml/],
  [file('.baton.json', '{"redact": {"patterns": ["ACME"]}}'), /\.baton\.json has/],
  [file('.baton/config.yaml', PLAIN), /config\.yaml has/],
  [(repo) => repo.write('lib/.baton.yaml', PLAIN) && repo.at(repo.path('lib')), /lib.\.baton\.yaml has .* top of the/],
  [(repo) => fs.symlinkSync('gone', repo.path('.baton.yaml')) ?? repo, /\.baton\.yaml is a link/],
  [gitConfig('baton.redact.pattern', 'ACME'), /git config: baton\.redact\.pattern is not a setting/],
  [gitConfig('redact.patterns', 'ACME'), /go in baton\.redact\.patterns/],
  [variable('BATON_REDACT', 'ACME'), /BATON_REDACT is not a setting.* BATON_REDACT_PATTERNS/],
  [variable('BATON_REDACT_PATTERNS', raw`["ACME-\d+"]`), /BATON_REDACT_PATTERNS: .* is not a JSON array/],
  [variable('BATON_DISABLED', '1'), /BATON_DISABLED is not a setting.* BATON_DISABLE=1/],
])('setting %# would protect nothing, so it is named and nothing is stored', (set, message) => {
  const repo = sandbox().repo()
  expect(set(repo).tryBaton('remember', 'ACME-12345678')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  })
  expect(repo.allObjects()).not.toContain('ACME-12345678')
})

test('a session waits while a setting is misspelt, and is stored redacted once it is mended', async () => {
  const repo = initialised(sandbox().repo())
  repo.write('.baton.yaml', PLAIN.replace('patterns', 'paterns'))
  const session = claudeSession(repo).prompt('Refund the order ACME-12345678').reply('Refunded it.')
  session.hook('session-end', { reason: 'prompt_input_exit' })
  expect(repo.tryBaton('doctor').stdout).toContain('redact.paterns is not a setting')
  expect(repo.tryBaton('capture').status).toBe(1)

  repo.write('.baton.yaml', PLAIN)
  repo.baton('capture')
  await repo.settle()
  expect(repo.allObjects()).toContain('Refund the order [REDACTED]')
  expect(repo.allObjects()).not.toContain('ACME-12345678')
})

test("the main branch's patterns hold on a branch that is older than they are, until main drops them", () => {
  const repo = sandbox().repo()
  const rememberOn = (branch, text) => {
    repo.git('switch', '-q', branch)
    return repo.json('remember', text).text
  }
  repo.git('branch', 'old')
  repo.commit('Hide customers', { '.baton.yaml': "redact:\n  patterns: ['ACME-\\d+']\n" })
  expect([rememberOn('main', 'One ACME-1'), rememberOn('old', 'Two ACME-2')]).toEqual([
    'One [REDACTED]',
    'Two [REDACTED]',
  ])
  repo.git('switch', '-q', 'main')
  repo.commit('Show customers', { '.baton.yaml': '' })
  expect([rememberOn('main', 'ACME-3'), rememberOn('old', 'ACME-4')]).toEqual(['ACME-3', 'ACME-4'])
})
