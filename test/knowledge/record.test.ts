import fs from 'node:fs'
import { expect, test } from 'vitest'
import { CLI, MEMORY, sandbox } from '../support/sandbox.ts'

const facts = (repo) =>
  [...repo.storedText('MEMORY.md').matchAll(/^- (.*) \(\w+, [\d-]+\)$/gm)].map((match) => match[1])

function withEditor(repo, script) {
  const path = repo.write('../editor.cjs', `const fs = require('fs'), file = process.argv[2]\n${script}`)
  return repo.with({ EDITOR: `node ${path}` })
}

test('remember, diary and decide each make one commit, and the rendered files show them', () => {
  const repo = sandbox().repo()
  repo.baton('remember', '007')
  repo.baton('remember', '007')
  repo.baton('diary', '- load', 'test', 'passed')
  const { id } = repo.json('decide', 'Use SQLite', '--why', 'no server\n\nBaton-Clock: 999')

  expect(repo.git('log', '--format=%s', MEMORY).split('\n')).toEqual([
    'decision: Use SQLite',
    'memory: diary: - load test passed',
    'memory: 007',
  ])
  expect(repo.git('log', '-1', '--format=%(trailers:key=Baton-Clock,valueonly)', MEMORY)).toBe('3')
  expect(repo.storedText('MEMORY.md').split('\n')[0]).toContain('baton edit')
  expect(facts(repo)).toEqual(['007'])
  expect(repo.storedText(repo.stored('daily')[0])).toContain(`Alice, decision ${id}: Use SQLite. Why: no server`)
})

test('thirty concurrent remembers keep thirty lines', async () => {
  const repo = sandbox().repo()
  const texts = Array.from({ length: 30 }, (_, at) => `Fact ${at}`)
  const results = await Promise.all(texts.map((text) => repo.start(process.execPath, [CLI, 'remember', text]).done))
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(texts.map(() => [0, '']))
  await repo.settle()
  expect(facts(repo).sort()).toEqual(texts.sort())
  expect(new Set(repo.events().map(({ clock }) => clock)).size).toBe(30)
})

test('what is recorded is redacted, relative and within the limit', () => {
  const repo = sandbox().repo()
  repo.baton('remember', `See ${repo.path('src/db.ts')}: postgres://app:s3cr3tPw@db/app <private>\nmy note\n</private>`)
  expect(facts(repo)[0]).toMatch(/^See src\/db\.ts: postgres:/)
  expect(repo.allObjects()).not.toMatch(/s3cr3tPw|my note/)
  expect(repo.tryBaton('remember', 'x'.repeat(4001)).stderr).toContain('noteCharacters allows 4000')
  expect(repo.tryBaton('remember', ' ').status).toBe(2)
  expect(repo.tryBaton('decide', 'Use tabs')).toMatchObject({ status: 2, stderr: expect.stringContaining('--why') })
})

test('edit commits the difference however the editor saves, and keeps what was added meanwhile', () => {
  const repo = sandbox().repo()
  for (const text of ['Kept', 'Dropped']) repo.baton('remember', text)
  const editor = withEditor(
    repo,
    `require('child_process').execSync('baton remember Meanwhile')
     const text = fs.readFileSync(file, 'utf8').replace('- Dropped\\n', '') + '* Añadido'
     fs.writeFileSync(file, '\\ufeff' + text.replaceAll('\\n', '\\r\\n'), 'utf16le')`,
  )
  expect(editor.json('edit')).toEqual({ added: ['Añadido'], removed: ['Dropped'] })
  expect(facts(repo)).toEqual(['Kept', 'Meanwhile', 'Añadido'])
})

test('a failed edit changes nothing and keeps the text', () => {
  const repo = sandbox().repo()
  const { status, stderr } = withEditor(repo, "fs.appendFileSync(file, '- Typed'); process.exit(1)").tryBaton('edit')
  expect(status).toBe(1)
  expect(fs.readFileSync(/kept in (.*)\.$/m.exec(stderr)[1], 'utf8')).toContain('- Typed')
  expect(repo.tip()).toBeUndefined()
  expect(repo.tryBaton('edit').stderr).toContain('Set EDITOR')
})

test('a repository with no commits and no user.name works', () => {
  const repo = sandbox().repo('app', { empty: true })
  fs.rmSync(`${repo.home}/.gitconfig`)
  repo.baton('remember', 'It starts here')
  expect(repo.baton('brief')).toContain('It starts here')
  expect(repo.events()[0]).not.toHaveProperty('commit')
})
