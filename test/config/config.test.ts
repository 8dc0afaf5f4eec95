import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const USER_FILE = (repo) => `${repo.home}/.config/baton/config.yaml`

test('variables beat git config, which beats the committed file, which beats the user’s', () => {
  const repo = sandbox().repo()
  const names = ['user', 'committed', 'git', 'variable']
  repo.commit('Notes', Object.fromEntries(names.map((name) => [`${name}.md`, `From the ${name}`])))
  const shown = (place) => place.baton('brief').match(/From the \w+/g)

  repo.write(USER_FILE(repo), 'brief:\n  files: [user.md]\n')
  expect(shown(repo)).toEqual(['From the user'])
  repo.write('.baton.yaml', 'brief.files: committed.md\n')
  expect(shown(repo)).toEqual(['From the committed'])
  repo.git('config', 'baton.brief.files', 'git.md')
  expect(shown(repo)).toEqual(['From the git'])
  expect(shown(repo.with({ BATON_BRIEF_FILES: 'variable.md, user.md' }))).toEqual([
    'From the variable',
    'From the user',
  ])
})

test('brief.budget bounds the brief, a flag beats the variable, and the agent’s limit beats both', async () => {
  const repo = sandbox().repo()
  repo.write('long.md', 'A line of the notes.\n'.repeat(2000))
  repo.git('config', 'baton.brief.files', 'long.md')
  const wide = repo.with({ BATON_BRIEF_BUDGET: '30000' })
  const near = (limit) => expect.toSatisfy((text) => text.length <= limit && text.length > limit - 100)
  expect(repo.json('brief').brief).toEqual(near(6000))
  expect(wide.json('brief').brief).toEqual(near(30_000))
  expect(wide.json('brief', '--budget', '900').brief).toEqual(near(900))
  expect(claudeSession(wide).start()).toEqual(near(10_000))
  await repo.settle()
})

test('memory.load_on_start and brief.daily_lines work under git’s spellings', async () => {
  const repo = sandbox().repo()
  for (const text of ['First entry', 'Second entry']) repo.baton('diary', text)
  repo.git('config', 'baton.brief.dailyLines', '1')
  expect(
    claudeSession(repo)
      .start()
      .match(/\w+ entry/g),
  ).toEqual(['Second entry'])
  repo.git('config', 'baton.memory.load-on-start', 'false')
  expect(claudeSession(repo).start()).toBe('')
  expect(repo.baton('brief')).toContain('Second entry')
  await repo.settle()
})

test('redaction patterns from every source add up', () => {
  const repo = sandbox().repo()
  repo.write(USER_FILE(repo), 'redact:\n  patterns: ["USER-\\\\d+"]\n')
  repo.write('.baton.yaml', "redact:\n  patterns:\n    - 'TEAM-\\d+'\n")
  const { text } = repo.with({ BATON_REDACT_PATTERNS: 'ENV-\\d{1,3}' }).json('remember', 'USER-1 TEAM-2 ENV-3 OTHER-4')
  expect(text.match(/[A-Z]+-\d/g)).toEqual(['OTHER-4'])
})

test('a committed file cannot name an untracked file, a link, a model or a code ref', () => {
  const repo = sandbox().repo()
  repo.write('.env', 'Untracked words')
  fs.symlinkSync('.env', repo.path('link.md'))
  repo.git('add', 'link.md')
  repo.write(
    '.baton.yaml',
    `brief:\n  files: [.env, link.md, ../app/.env, README.md]\nllm:\n  compaction: { llm: anthropic }\n`,
  )
  const { stdout, stderr } = repo.tryBaton('brief')
  expect(stdout).toContain('> # App')
  expect(stdout).not.toContain('Untracked')
  expect(stderr).toContain('llm.compaction.llm is ignored in a committed file')
  expect(stderr).toContain('link.md is left out')

  repo.write('.baton.yaml', 'memory:\n  remote_ref: refs/heads/main\n')
  expect(repo.tryBaton('brief').stderr).toContain(
    'line 2: memory.remote_ref must be the full name of a ref that holds no code',
  )
})

test.each([
  ['brief:\n  budget: lots\n', /line 2: brief\.budget must be a whole number/],
  ['brief:\n\tbudget: 1\n', /line 2: Tabs/],
  ['brief: 5\n', /line 1: brief must hold keys/],
  ['- a\n', /the file must hold keys/],
  ['brief:\n  budget: 1\n  budget: 2\n', /line 3: Map keys must be unique/],
  [`a: ${'['.repeat(20_000)}`, /yamlDepth allows 32/],
  [`a: &a [x, x]\nb: [${'*a, '.repeat(200)}]\n`, /yamlAliases allows 100/],
])('bad config %# gets one sentence', (text, message) => {
  const repo = sandbox().repo()
  repo.write('.baton.yaml', text)
  const { status, stderr } = repo.tryBaton('list')
  expect(status).toBe(1)
  expect(stderr).toMatch(message)
  expect(stderr.trim().split('\n')).toHaveLength(1)
})

test('a file reads the same however it was saved, and a mistyped key is a warning', () => {
  const repo = sandbox().repo()
  const text = '# Ours\nbrief:\n  files: [README.md] # shown\n  buget: 5'
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`
  const utf16 = Buffer.from(windows, 'utf16le')
  for (const bytes of [text, windows, utf16, Buffer.from(utf16).swap16()]) {
    repo.write('.baton.yaml', bytes)
    const { stdout, stderr } = repo.tryBaton('brief')
    expect(stdout).toContain('> # App')
    expect(stderr).toContain('line 4: brief.buget is not a setting. Did you mean brief.budget?')
  }
})
