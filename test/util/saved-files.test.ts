import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`
const SAVED = {
  'with a BOM and CRLF': windows,
  'as UTF-16': (text) => Buffer.from(windows(text), 'utf16le'),
  'as big-endian UTF-16 with no final newline': (text) => Buffer.from(`\ufeff${text.trimEnd()}`, 'utf16le').swap16(),
}
const UNREADABLE = {
  'in a legacy encoding': (text) => Buffer.from(text, 'latin1'),
  'as UTF-16 with no mark': (text) => Buffer.from(text, 'utf16le'),
}
const pasted = (text) =>
  `\`\`\`yaml\n${text.replace(/^ +|(?<=:) /gm, (spaces) => '\u00a0'.repeat(spaces.length))}\`\`\`\n`

const CONFIG = '# Für alle\nredact:\n  patterns:\n    - Müller # a customer\n'
const GRAPH = `# Für alle
phases:
  - name: plan
    stages:
      - slug: spec # the only one
        lead: author
        instructions: Describe the café.
`
const INDEX = '# Memory\n\n<!-- Not\na fact -->\n- The café opens at 8\n\n* Prices are in cents\n'
const SETTINGS = '{\n  // Für alle\n  "cleanupPeriodDays": 30,\n}\n'

const USER_CONFIG = '../home-alice/.config/baton/config.yaml'

const withEditor = (repo, bytes) => repo.with({ EDITOR: `cp '${repo.write('../saved index.md', bytes)}'` })

test.each(Object.entries({ ...SAVED, 'from a web page': pasted }))('YAML saved %s reads the same', (_, save) => {
  const repo = sandbox().repo()
  repo.write('.baton.yaml', save(CONFIG))
  repo.write(USER_CONFIG, save(CONFIG.replace('Müller', 'Søren')))
  repo.write('.baton/workflow.yaml', save(GRAPH))
  expect(repo.json('remember', 'Ask Müller and Søren').text).toBe('Ask [REDACTED] and [REDACTED]')
  expect(repo.baton('flow', 'start', 'Export', '--yes')).toContain('Describe the café.')
})

test.each(Object.entries(SAVED))('the index, settings and a transcript saved %s read the same', (_, save) => {
  const repo = sandbox().repo()
  expect(withEditor(repo, save(INDEX)).json('edit').added).toEqual(['The café opens at 8', 'Prices are in cents'])

  const { path } = claudeSession(repo).prompt('Describe the café').reply('I decided to use Markdown because it diffs.')
  const summary = repo.json('distill', path)
  expect(repo.json('distill', repo.write('saved.jsonl', save(fs.readFileSync(path, 'utf8'))))).toEqual(summary)

  const settings = repo.write('.claude/settings.local.json', save(SETTINGS))
  repo.baton('init', '--agent', 'claude-code')
  expect(fs.readFileSync(settings, 'latin1').replaceAll('\0', '')).toContain('git-baton hook claude-code stop')
  repo.baton('uninstall', '--yes')
  expect(fs.readFileSync(settings)).toEqual(Buffer.from(save(SETTINGS)))
})

test.each(Object.entries(UNREADABLE))('a file saved %s is refused with its name and the cause', (_, save) => {
  const repo = sandbox().repo()
  const cause = 'is binary, or not in UTF-8 or UTF-16 with a byte-order mark'
  const refused = (name) => ({ status: 1, stderr: expect.stringContaining(`${name} ${cause}. Save the file as UTF-8`) })
  repo.baton('remember', 'The café opens at 8')
  const tip = repo.tip()
  expect(withEditor(repo, save(INDEX)).tryBaton('edit')).toMatchObject(refused('The edited index'))

  repo.write('notes.md', save(INDEX))
  expect(repo.with({ BATON_BRIEF_FILES: 'notes.md' }).tryBaton('brief').stderr).toContain(
    `notes.md is left out, because it ${cause}`,
  )

  const settings = repo.write('.claude/settings.local.json', save(SETTINGS))
  const { stdout, stderr } = repo.tryBaton('init', '--agent', 'claude-code')
  expect(stdout + stderr).toContain(`settings.local.json ${cause}`)
  expect(fs.readFileSync(settings)).toEqual(save(SETTINGS))

  repo.write('.baton/workflow.yaml', save(GRAPH))
  expect(repo.tryBaton('flow', 'start', 'Export', '--yes')).toMatchObject(refused('workflow.yaml'))
  repo.write('.baton.yaml', save(CONFIG))
  expect(repo.tryBaton('remember', 'Ask Müller')).toMatchObject(refused('.baton.yaml'))
  expect(repo.tip()).toBe(tip)
})

test('a transcript that was reformatted is named as such', () => {
  const repo = sandbox().repo()
  const { path } = claudeSession(repo).prompt('Describe the café').reply('Done.')
  const records = fs
    .readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const pretty = (value) => JSON.stringify(value, null, 2)
  for (const text of [pretty(records), records.map(pretty).join('\n')])
    expect(repo.tryBaton('distill', repo.write('saved.jsonl', text)).stderr).toContain('not one JSON record a line')
})
