import fs from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'vitest'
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
  ['damaged in its bytecode', (bytes) => Buffer.from(bytes).fill(0, bytes.readUInt32LE(4) + 64, bytes.readUInt32LE(0))],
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
  // Permissions do not bind root, who may be running the tests.
  const readOnly = repo.write('../read-only.cjs', "require('fs').accessSync = () => { throw new Error('EROFS') }")
  const list = (env) => repo.with(env).must(process.execPath, ['-r', readOnly, '../dist/cli.js', 'list'])
  for (const env of [{ XDG_CACHE_HOME: 'cache' }, { HOME: '' }, {}]) expect(list(env)).toContain('No sessions')
  expect(repo.git('status', '--porcelain')).toBe('')
  expect(fs.readdirSync(`${repo.home}/.cache/baton`)).toEqual([expect.stringMatching(/-list$/)])
})

test('no module exports a variable or is imported for a side effect, since loading at first use would lose both', () => {
  const sources = fs.readdirSync('src', { recursive: true }).filter((path) => path.endsWith('.ts'))
  const offends = (path) => /^(export (let|var) |import ['"])/m.test(fs.readFileSync(`src/${path}`, 'utf8'))
  expect(sources.length).toBeGreaterThan(100)
  expect(sources.filter(offends)).toEqual([])
})
