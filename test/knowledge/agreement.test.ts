import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { initialised, noteOn } from '../support/linked.ts'

// What one reader knows of an item, every other reader must know too.

const CHOICE = 'We will use SQLite instead of Redis because it needs no server.'
const DEAD_END = 'I tried an in-memory Map, but it failed because each worker had its own copy.'

/** A session that both says and records one decision and one dead end. */
async function saidAndRecorded(repo) {
  const session = claudeSession(repo).prompt('Add a cache to the price lookup').edit('src/cache.js')
  const decision = session.shell.json('decide', 'Use SQLite instead of Redis', '--why', 'it needs no server')
  const deadEnd = session.shell.json('dead-end', 'An in-memory Map', '--why', 'each worker had its own copy')
  session.reply(`${CHOICE} ${DEAD_END}`).commit('Cache the price lookup')
  await session.end()
  return { session, decision, deadEnd }
}

test('the brief tells a recorded point once, and search and why follow what is done to it', async () => {
  const repo = initialised()
  const { decision, deadEnd } = await saidAndRecorded(repo)
  for (const word of [/SQLite/g, /in-memory Map/g]) expect(repo.baton('brief').match(word)).toHaveLength(1)

  repo.baton('correct', decision.id, 'Use Postgres instead of Redis')
  expect(repo.json('search', 'SQLite')).toEqual([])
  expect(repo.baton('search', '--file', 'src/cache.js')).not.toContain('SQLite')
  repo.baton('retire', deadEnd.id)
  expect(repo.json('why', 'src/cache.js:1').commits[0].sessions[0].deadEnds).toEqual([])
})

test('why shows a conflict, as the log does', async () => {
  const repo = initialised()
  const old = repo.json('decide', 'Expire prices hourly', '--why', 'they change')
  const session = claudeSession(repo).prompt('Change the expiry').edit('src/expiry.js')
  session.shell.baton('decide', 'Expire prices daily', '--why', 'load', '--supersedes', old.id)
  session.commit('Expire daily')
  await session.end()
  const rival = repo.json('decide', 'Never expire prices', '--why', 'speed', '--supersedes', old.id)
  expect(repo.json('why', 'HEAD').commits[0].sessions[0].decisions[0].conflictsWith).toEqual([rival.id])
})

test('a private session records no decision, and what it stored before is no longer told', async () => {
  const repo = initialised()
  const { session } = await saidAndRecorded(repo)
  session.shell.baton('private')
  const refused = session.shell.tryBaton('decide', 'Keep the layoff list in a file', '--why', 'it is short')
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('This session is private') })
  expect(repo.allObjects()).not.toContain('layoff')
  expect(repo.baton('brief')).not.toMatch(/SQLite|Map|price lookup/)
})

test('a decision that was recorded after its commit is not credited to the commit that undoes it', async () => {
  const repo = initialised()
  const first = claudeSession(repo)
    .prompt('Retry the jobs')
    .edit('src/queue.js', 'export function retryWithJitter() {}\n')
  first.commit('Retry jobs')
  first.shell.baton('decide', 'Retry jobs with retryWithJitter in src/queue.js', '--why', 'bursts collide')
  await first.reply('Done.').end()
  const second = claudeSession(repo).prompt('Simplify the queue').edit('src/queue.js', 'export function runOnce() {}\n')
  second.commit('Run each job once')
  await second.end()
  expect(noteOn(repo, 'HEAD~')).toContain('retryWithJitter')
  expect(noteOn(repo)).not.toContain('retryWithJitter')
  expect(repo.json('log')).toMatchObject([{ state: 'files-gone', gone: ['retryWithJitter'] }])
})

test('the report of work that was reverted is no longer told', async () => {
  const repo = initialised()
  const session = claudeSession(repo).prompt('Make the ledger export smaller').edit('src/export.js')
  session.commit('Shrink the export')
  await session.reply('I added `gzipLedger`, and the nightly file went from 40 MB to 3 MB.').end()
  expect(repo.baton('brief')).toContain('gzipLedger')
  repo.git('revert', '--no-edit', 'HEAD')
  await repo.settle()
  expect(repo.baton('brief')).not.toContain('gzipLedger')
})

test('a cleared session stays out after a compaction', async () => {
  const repo = initialised()
  const cleared = claudeSession(repo)
  cleared.start()
  await cleared.prompt('Add a cache to the price lookup').edit('src/cache.js').reply(CHOICE).end('clear')
  const next = claudeSession(repo)
  next.start('clear')
  next.prompt('Write the changelog').edit('CHANGES.md').compact('The changelog is half done.')
  expect(next.start('compact')).not.toContain('SQLite')
})

test('a corrected rule keeps its path', () => {
  const repo = initialised()
  repo.baton('rules', 'add', 'Keep amounts in cents', '--path', 'src/price.js')
  repo.baton('correct', repo.json('rules')[0].id, 'Keep amounts in integer cents')
  expect(repo.json('rules')).toMatchObject([{ text: 'Keep amounts in integer cents', paths: ['src/price.js'] }])
})

test.each([
  ['Open pull requests as drafts', 'Stop opening PRs as drafts'],
  ['Always write tests first', "Don't write tests first any more."],
])('the rule "%s" is reversed by "%s"', async (rule, reversal) => {
  const repo = initialised()
  repo.baton('rules', 'add', rule)
  await claudeSession(repo).prompt('Fix the login').edit('a.js').prompt(reversal).reply('Understood.').end()
  expect(repo.json('rules')[0]).toMatchObject({ text: rule, state: 'reversed' })
})
