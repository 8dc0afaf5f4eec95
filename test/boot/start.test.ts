import fs from 'node:fs'
import { dirname } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, onTestFinished, test } from 'vitest'
import { CLI, sandbox } from '../support/sandbox.ts'

/** A copy of the program whose cache no other test uses. */
function installed(place) {
  fs.cpSync(dirname(CLI), place.path('../dist'), { recursive: true, filter: (path) => !/[\\/]cache$/.test(path) })
  const run = (...args) => place.must(process.execPath, [place.path('../dist/cli.js'), ...args])
  const cacheOf = (command) => {
    const name = fs.readdirSync(place.path('../dist/cache')).find((each) => each.endsWith(`-${command}`))
    return place.path('../dist/cache', name)
  }
  return { run, cacheOf }
}

// Permissions do not bind root, who may be running the tests.
const readOnlyInstallation = (place) =>
  place.write('../read-only.cjs', "require('fs').accessSync = () => { throw new Error('EROFS') }")

test('a command saves its modules, then their bytecode, and then nothing until it needs more', () => {
  const repo = sandbox().repo()
  const { run, cacheOf } = installed(repo)
  const saved = () => fs.statSync(cacheOf('log'))
  const [source, withBytecode, settled] = [1, 2, 3].map(() => run('log') && saved())
  expect(withBytecode.size).toBeGreaterThan(source.size)
  expect(settled.mtimeMs).toBe(withBytecode.mtimeMs)

  run('decide', 'Use SQLite', '--why', 'It needs no server')
  for (let again = 0; again < 3; again++) expect(run('log')).toContain('Use SQLite')
  expect(saved().size).toBeGreaterThan(settled.size)
})

test.each([
  ['cut short', (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ['emptied', () => ''],
  ['zeroed', (bytes) => Buffer.alloc(bytes.length)],
  ['damaged in its source', (bytes) => Buffer.from(bytes).fill(0, 12, 4096)],
  ['damaged in its bytecode', (bytes) => Buffer.from(bytes).fill(0, bytes.readUInt32LE(0) + 64, bytes.length >> 1)],
])('a start cache that was %s is made again', (_, damage) => {
  const { run, cacheOf } = installed(sandbox().repo())
  const [expected] = [1, 2].map(() => run('status'))
  const whole = fs.readFileSync(cacheOf('status'))
  fs.writeFileSync(cacheOf('status'), damage(whole))
  expect([run('status'), run('status')]).toEqual([expected, expected])
  expect(fs.statSync(cacheOf('status')).size).toBeGreaterThan(whole.length * 0.9)
})

test('an installation that cannot be written keeps its cache at home, and never in the work tree', () => {
  const repo = sandbox().repo()
  installed(repo)
  const readOnly = readOnlyInstallation(repo)
  const list = (env) => repo.with(env).must(process.execPath, ['-r', readOnly, '../dist/cli.js', 'list'])
  for (const env of [{ XDG_CACHE_HOME: 'cache' }, { HOME: '' }, {}]) expect(list(env)).toContain('No sessions')
  expect(repo.git('status', '--porcelain')).toBe('')
  expect(fs.readdirSync(`${repo.home}/.cache/baton`)).toEqual([expect.stringMatching(/-list$/)])
})

test("a mistyped command leaves no cache, the files are bounded, and another build's are removed", () => {
  const repo = sandbox().repo()
  const { run, cacheOf } = installed(repo)
  const cached = () => fs.readdirSync(repo.path('../dist/cache'))
  run('list')
  expect(repo.run(process.execPath, ['../dist/cli.js', 'lsit']).status).toBe(2)
  expect(cached()).toEqual([expect.stringMatching(/-list$/)])

  for (let at = 0; at < 100; at++) fs.utimesSync(repo.write(`${cacheOf('list')}.${at}`, ''), at, at)
  const older = repo.write('../dist/cache/0123456789ab-v20.19.0-x64-list', '')
  run('status')
  expect(cached()).toHaveLength(64)
  expect([cacheOf('list'), cacheOf('status'), older].map(fs.existsSync)).toEqual([true, true, false])
})

test("in the user's cache folder, another build's files go after a day, and nothing else is touched", () => {
  const repo = sandbox().repo()
  installed(repo)
  const folder = `${repo.home}/.cache/baton`
  const [recent, old, other] = [
    '0123456789ab-v20.19.0-x64-log',
    '0123456789ab-v20.19.0-x64-why',
    'opencode/1.json',
  ].map((name) => repo.write(`${folder}/${name}`, ''))
  for (const path of [old, dirname(other)]) fs.utimesSync(path, 0, 0)
  repo.must(process.execPath, ['-r', readOnlyInstallation(repo), '../dist/cli.js', 'list'])
  expect([recent, old, other].map(fs.existsSync)).toEqual([true, false, true])
})

test('a running process goes on when its installation is replaced, and leaves the new one alone', async () => {
  const repo = sandbox().repo()
  installed(repo)
  const client = new Client({ name: 'test', version: '1' })
  onTestFinished(() => client.close())
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: ['../dist/cli.js', 'mcp'],
      cwd: repo.dir,
      env: repo.env,
    }),
  )
  fs.rmSync(repo.path('../dist'), { recursive: true })
  repo.write('../dist/modules-0123456789ab', 'another release')

  repo.baton('remember', 'Prices are in cents')
  const { content, isError } = await client.callTool({ name: 'search', arguments: { query: 'price' } })
  expect([isError, content[0].text]).toEqual([false, expect.stringContaining('Prices are in cents')])
  await client.close()
  expect(fs.readdirSync(repo.path('../dist'))).toEqual(['modules-0123456789ab'])
})

test('a process whose modules all came from its cache can still load more after its installation is removed', () => {
  const repo = sandbox().repo()
  const { run } = installed(repo)
  run('log')
  repo.baton('decide', 'Use SQLite', '--why', 'It needs no server')
  // The start cache is the first file that is read, and it lacks the modules that present a decision.
  const upgrade = repo.write(
    '../upgrade.cjs',
    `const fs = require('fs'), read = fs.readFileSync
    fs.readFileSync = (path, ...rest) => {
      const bytes = read(path, ...rest)
      if (/-log$/.test(path)) fs.rmSync('../dist', { recursive: true })
      return bytes
    }`,
  )
  expect(repo.must(process.execPath, ['-r', upgrade, '../dist/cli.js', 'log'])).toContain('Use SQLite')
  expect(repo.exists('../dist')).toBe(false)
})

test('with BATON_DEBUG, a stack names the functions, source files and lines', () => {
  const { status, stderr } = sandbox().folder('empty').with({ BATON_DEBUG: '1' }).tryBaton('list')
  const [, line] = /at requireRepo \(.*src[\\/]git[\\/]repo\.ts:(\d+):\d+\)/.exec(stderr) ?? []
  expect(status).toBe(1)
  expect(fs.readFileSync('src/git/repo.ts', 'utf8').split('\n')[line - 1]).toContain('is not in a git repository')
})

test('no module exports a variable or is imported for a side effect, since loading at first use would lose both', () => {
  const sources = fs.readdirSync('src', { recursive: true }).filter((path) => path.endsWith('.ts'))
  const offends = (path) => /^(export (let|var) |import ['"])/m.test(fs.readFileSync(`src/${path}`, 'utf8'))
  expect(sources.length).toBeGreaterThan(100)
  expect(sources.filter(offends)).toEqual([])
})
