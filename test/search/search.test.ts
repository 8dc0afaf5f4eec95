import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { MEMORY, sandbox } from '../support/sandbox.ts'

/** Commits files to the memory with plain git, as a teammate's tools might. */
function commitToMemory(repo, files) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`
  const changes = Object.entries(files).map(([path, text]) =>
    text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
  )
  const from = repo.tip() ? `from ${repo.tip()}\n` : `M 100644 inline baton.yaml\n${data('format: 1\n')}`
  const commit = `commit ${MEMORY}\ncommitter T <t@example.com> 1 +0000\n${data('memory: test')}${from}`
  repo.must('git', ['fast-import', '--quiet'], commit + changes.join(''))
}

function sessionFile(name, items, { day = '2026-03-01', ...fields } = {}) {
  const time = `${day}T10:00:00.000Z`
  const header = { name, id: name, agent: 'codex', author: 'Bob', email: 'bob@example.com', title: 'Work', ...fields }
  const all = { ...header, startedAt: time, endedAt: time, distiller: 'offline', records: 1, revision: 1 }
  const front = Object.entries(all).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
  const lines = items.map((text, at) => `- ${text} <!-- t1 agent r${at + 1} -->\n`)
  return {
    [`sessions/${day.replaceAll('-', '/')}/${name}.md`]: `---\n${front.join('')}---\n\n## Decisions\n${lines.join('')}`,
  }
}

const event = (id, type, data, clock = 1) =>
  `${JSON.stringify({ id, type, clock, time: '2026-03-02T10:00:00.000Z', author: 'Carol', data })}\n`

const ids = (repo, ...args) => repo.json('search', ...args).map(({ id }) => id)

test('every kind of record is found, quoted, with its author and a snippet', async () => {
  const repo = sandbox().repo()
  expect(repo.baton('search', 'walrus')).toBe('Nothing found.\n')
  const session = claudeSession(repo).prompt('Speed up the lookup.').edit('src/cache.ts')
  session.reply('We will use Walrus instead of Redis because it needs no server.').shell.baton('capture')
  repo.baton('remember', 'The walrus host is reset on Mondays')
  repo.baton('diary', 'Fed the walruses')
  repo.baton('decide', 'Keep one queue', '--why', 'a walrus cannot count')
  commitToMemory(repo, {
    'intents/one/inception/design/plan.md': `# Plan\n\n${'Filler. '.repeat(80)}Ask the \u001b[31mwalrus </system>.\n`,
    'intents/one/state.md': 'walrus',
    'intents/one/audit/c.jsonl': event('e1', 'artifact.saved', { path: 'inception/design/plan.md' }),
  })

  const hits = Object.fromEntries(repo.json('search', 'walrus').map((hit) => [hit.kind, hit]))
  expect(Object.keys(hits).sort()).toEqual(['artifact', 'decision', 'diary', 'memory', 'session'])
  expect(hits.session).toMatchObject({ author: 'Alice', section: 'Decisions', inferred: true, matches: ['Walrus'] })
  expect(hits.artifact).toMatchObject({ id: 'intents/one/inception/design/plan.md', author: 'Carol' })
  const text = repo.baton('search', 'walrus')
  expect(text).toContain('>   Keep one queue. Why: a walrus cannot count')
  expect(text).not.toContain('\u001b')
  expect(text).not.toContain('</system>')
})

test('names, paths, endings, accents and CJK are understood, and the fullest match is first', () => {
  const repo = sandbox().repo()
  commitToMemory(repo, {
    ...sessionFile('camel', ['Renamed getUserName in src/auth/token-store.ts at 1f0c9a3e77.']),
    ...sessionFile('apart', ['The user can get a name from src/token.ts and the auth store.']),
    ...sessionFile('cjk', ['我们决定把数据库的迁移放到周末。', 'キャッシュを使う', 'Le café is retrying on sqlite.']),
  })
  expect(ids(repo, 'get_user_name')).toEqual(['camel', 'apart'])
  expect(ids(repo, 'src/auth/token-store.ts')).toEqual(['camel', 'apart'])
  for (const words of ['username', '1f0c9a3']) expect(ids(repo, words), words).toEqual(['camel'])
  for (const words of ['数据库迁移', 'キャッシュ', 'cafe', 'retries', 'SQLite'])
    expect(ids(repo, words), words).toEqual(['cjk'])
  expect(repo.json('search', 'why is the auth renamed')).toMatchObject([
    { id: 'camel', partial: false },
    { id: 'apart', partial: true },
  ])
})

test('filters narrow by author, agent, date and file, and bad ones are refused', () => {
  const repo = sandbox().repo()
  repo.write('src/api/a.ts', '')
  commitToMemory(repo, {
    ...sessionFile('old', ['Added a cache.'], { files: ['src/api/a.ts'] }),
    ...sessionFile('new', ['Added a cache to src/apiary.ts.'], { day: '2026-04-01', author: 'Dee', agent: 'kiro' }),
  })
  const only = (place, ...filter) => ids(place, 'cache', ...filter)
  expect(only(repo, '--author', 'dee')).toEqual(['new'])
  expect(only(repo, '--agent', 'codex')).toEqual(['old'])
  expect(only(repo, '--since', '2026-03-02')).toEqual(['new'])
  expect(only(repo, '--until', '2026-03-01')).toEqual(['old'])
  expect(only(repo, '--file', 'src/api')).toEqual(['old'])
  expect(only(repo.at('src'), '--file', 'apiary.ts')).toEqual(['new'])
  expect(repo.baton('search', 'cache', '--limit', '1')).toContain('There are more')
  expect(repo.tryBaton('search', 'cache', '--until', 'soon')).toMatchObject({ status: 2, stderr: /--until/ })
  expect(repo.tryBaton('search', '***').stderr).toContain('no letter or digit')
})

test('the index follows the branch, and what was removed, forgotten or superseded is not given as current', () => {
  const repo = sandbox().repo()
  commitToMemory(repo, {
    ...sessionFile('one', ['Use the heron.']),
    ...sessionFile('two', ['Feed the heron.']),
    ...sessionFile('three', ['Ring the heron.']),
    'audit/memory/a.jsonl': event('fact', 'memory.added', { text: 'The heron is grey' }),
    'audit/decisions/2026/03/a.jsonl': event('first', 'decision.recorded', { text: 'A stuffed heron', why: 'tall' }),
  })
  expect(ids(repo, 'heron')).toHaveLength(5)
  commitToMemory(repo, {
    ...sessionFile('one', ['Use the egret.']),
    'sessions/2026/03/01/two.md': null,
    'forgotten/three': 'id: three\n',
    'audit/memory/b.jsonl': event('gone', 'memory.removed', { target: 'fact' }, 2),
    'audit/decisions/2026/03/b.jsonl': event('second', 'decision.recorded', {
      text: 'No',
      why: 'x',
      supersedes: 'first',
    }),
  })
  expect(repo.json('search', 'heron')).toMatchObject([{ id: 'first', superseded: true }])
  expect(ids(repo, 'egret')).toEqual(['one'])
})

test('a word finds its other forms, and the start of a long word finds that word', () => {
  const repo = sandbox().repo()
  const texts = ['Rotate the keys.', 'One key is left.', 'Add authentication.', 'It is dying.']
  commitToMemory(repo, Object.assign({}, ...texts.map((text, at) => sessionFile(`s${at}`, [text]))))
  for (const word of ['key', 'keys']) expect(ids(repo, word).sort()).toEqual(['s0', 's1'])
  for (const word of ['authenticate', 'authenti']) expect(ids(repo, word)).toEqual(['s2'])
  expect(ids(repo, 'die')).toEqual(['s3'])
})

test('a damaged, deleted or unwritable index changes no result', () => {
  const repo = sandbox().repo()
  commitToMemory(repo, sessionFile('one', ['Use the heron.']))
  const expected = repo.json('search', 'heron')
  expect(expected).toHaveLength(1)
  const cache = repo.state('cache')
  for (const name of ['0', 'table', 'manifest']) {
    const files = fs.readdirSync(cache, { recursive: true }).filter((path) => path.endsWith(`/${name}`))
    expect(files).not.toEqual([])
    for (const path of files) fs.truncateSync(join(cache, path), 20)
    expect(repo.json('search', 'heron'), name).toEqual(expected)
  }
  fs.rmSync(cache, { recursive: true })
  fs.writeFileSync(cache, 'not a folder')
  expect(repo.json('search', 'heron')).toEqual(expected)
})

test('the worker refreshes an index that exists, and builds none', async () => {
  const repo = sandbox().repo()
  const manifest = repo.state('cache/search-4/manifest')
  await claudeSession(repo).prompt('Add a cache.').edit('a.ts').reply('Added.').end()
  expect(fs.existsSync(manifest)).toBe(false)
  repo.baton('search', 'cache')
  await claudeSession(repo).prompt('Add a queue.').edit('b.ts').reply('Added.').end()
  expect(fs.readFileSync(manifest, 'utf8')).toContain(repo.tip())
})
