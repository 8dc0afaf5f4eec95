import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised, noteOn } from '../support/linked.ts'
import { alicesTeam, BRANCH, reachable, treeOf } from '../support/team.ts'
import { chance } from './chance.ts'
import { expectExactlyOnce, gitLocks, guardWork } from './invariants.ts'

test("Baton's own locks are taken over when their process is dead, or when they are empty or garbled", async () => {
  const { origin, alice } = alicesTeam()
  const check = guardWork(alice)
  const dead = String(alice.run('true', []).pid)
  for (const [name, holder] of Object.entries({ write: dead, worker: 'garbled', sync: '' }))
    alice.write(alice.state(`${name}.lock`), holder)
  await claudeSession(alice).prompt('Store the cache in SQLite').edit('cache.log').end()
  fs.rmSync(alice.path('cache.log'))
  alice.baton('sync')
  expect(origin.git('ls-tree', '-r', BRANCH, 'sessions')).toContain('.md')
  expect(fs.readdirSync(alice.state()).filter((name) => name.endsWith('.lock'))).toEqual([])
  check()
})

test('the locks that a killed git left on the refs of the memory stop no write, sync or purge', async () => {
  const { origin, alice } = alicesTeam()
  initialised(alice)
  const commit = agentCommit(alice, 'cache.ts', 'keep the cache in SQLite')
  await alice.settle()
  const { id } = alice.json('remember', 'Call it zanzibar')
  alice.baton('sync')
  const check = guardWork(alice)

  const tracking = 'refs/remotes/origin/baton/memory'
  const refs = ['refs/baton/memory', 'refs/baton/rewrite', tracking, `logs/${tracking}`, 'refs/notes/baton']
  // The last two are what deleting a ref also holds.
  for (const file of [...refs.map((ref) => `${ref}.lock`), 'packed-refs.lock', 'packed-refs.new'])
    alice.write(`.git/${file}`, '')
  alice.baton('remember', 'Kept')
  alice.baton('forget', '--purge', id, '--yes')

  expect(gitLocks(alice)).toEqual([])
  expectExactlyOnce(alice, ['Kept'])
  for (const place of [alice, origin]) expect(reachable(place)).not.toContain('zanzibar')
  expect(treeOf(origin, BRANCH)).toBe(treeOf(alice))
  expect(noteOn(alice, commit)).toContain('in SQLite')
  check()
})

test("a lone lock of packed-refs is removed if a killed purge took it, and not if it is the user's", () => {
  const { origin, alice } = alicesTeam()
  const { id } = alice.json('remember', 'Call it zanzibar')
  alice.baton('sync')
  alice.write('.git/packed-refs.lock', '')
  alice.tryBaton('forget', '--purge', id, '--yes')
  expect(gitLocks(alice)).toEqual(['packed-refs.lock'])

  alice.write(alice.state('deleting-ref'), '')
  alice.write('.git/packed-refs.lock', '')
  alice.baton('sync')
  expect(gitLocks(alice)).toEqual([])
  for (const place of [alice, origin]) expect(reachable(place)).not.toContain('zanzibar')
})

test("the locks of the user's own git commands are left alone, and stop no write", () => {
  const { alice } = alicesTeam()
  const check = guardWork(alice)
  const locks = ['HEAD.lock', 'config.lock', 'index.lock', 'packed-refs.lock', 'refs/heads/main.lock']
  for (const lock of locks) alice.write(`.git/${lock}`, '')
  alice.baton('decide', 'Use WAL', '--why', 'speed')
  alice.baton('sync')
  expect(gitLocks(alice).sort()).toEqual(locks)
  expectExactlyOnce(alice, ['Use WAL'])
  check()
})

const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((path) => fs.statSync(path).isFile())

test('reads give the same answers with a cache that is deleted, cut short, changed or not a folder', async () => {
  const repo = initialised()
  const session = change(claudeSession(repo), 'cache.ts', 'keep the cache in SQLite')
  session.commit('Add the cache')
  await session.end()
  repo.baton('remember', 'SQLite runs in WAL mode')
  const check = guardWork(repo)
  const answers = () => [
    repo.json('list'),
    repo.json('search', 'sqlite'),
    repo.json('why', 'cache.ts'),
    repo.baton('brief'),
  ]
  const expected = answers()

  const cache = repo.state('cache')
  const random = chance('cache')
  const eachFile = (damage) => () => {
    expect(filesUnder(cache).length).toBeGreaterThan(2)
    for (const path of filesUnder(cache)) fs.writeFileSync(path, damage(fs.readFileSync(path)))
  }
  for (const damage of [
    () => fs.rmSync(cache, { recursive: true }),
    eachFile((bytes) => bytes.subarray(0, random() * bytes.length)),
    eachFile((bytes) => Buffer.from(bytes.toString('latin1').replace(/sqlite/gi, 'oracle'), 'latin1')),
    () => {
      fs.rmSync(cache, { recursive: true })
      fs.writeFileSync(cache, '')
    },
  ]) {
    damage()
    expect(answers()).toEqual(expected)
  }
  check()
})

test('garbage in every other file of local state stops no capture and no write', async () => {
  const repo = initialised()
  const session = change(claudeSession(repo), 'cache.ts', 'keep the cache in SQLite')
  session.start()
  await session.end()
  repo.baton('remember', 'Before')
  const check = guardWork(repo)
  for (const path of filesUnder(repo.state())) fs.writeFileSync(path, '\0\0{"half')

  session.start('resume')
  await session.prompt('And the queue?').reply('I decided to drop the queue because nothing reads it.').end()
  repo.baton('remember', 'After')
  expectExactlyOnce(repo, ['Before', 'After'])
  expect(repo.stored('sessions').map((path) => repo.storedText(path))).toEqual([
    expect.stringContaining('drop the queue'),
  ])
  check()
})

test('a pickup that is killed just before it frees the index frees it when run again', () => {
  const { alice, join: clone } = alicesTeam()
  const bob = clone()
  alice.write('a.txt', 'half done\n')
  alice.baton('handover', '--yes')
  const trap = bob.write(
    `${bob.home}/trap.cjs`,
    `const fs = require('node:fs')
    const remove = fs.rmSync
    fs.rmSync = (path, options) =>
      String(path).endsWith('index.lock') ? process.kill(process.pid, 'SIGKILL') : remove(path, options)
    require('node:module').syncBuiltinESMExports()`,
  )
  expect(bob.with({ NODE_OPTIONS: `--require ${trap}` }).tryBaton('pickup').signal).toBe('SIGKILL')
  bob.baton('pickup')
  expect([gitLocks(bob), bob.read('a.txt')]).toEqual([[], 'half done\n'])
})
