import fs from 'node:fs'
import { expect, test } from 'vitest'
import { readChecked, writeChecked } from '../../src/memory/cache.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const MARK = 'Prepared ahead'

/** Has the worker prepare a brief, and marks it so that it can be told from one that a hook composed. */
async function prepare(repo) {
  await repo.settle()
  repo.baton('worker')
  const folder = repo.state('cache')
  const path = `${folder}/${fs.readdirSync(folder).find((name) => name.startsWith('brief-'))}`
  const prepared = readChecked(path)
  writeChecked(path, { ...prepared, text: `${prepared.text}\n${MARK}` })
}

test('a start is given the brief that the worker prepared, unless anything that it rests on has changed', async () => {
  const repo = sandbox().repo()
  repo.baton('remember', 'Prices are integer cents')
  const earlier = claudeSession(repo)
  earlier.start()
  earlier.prompt('Rewrite the billing module.').edit('billing.js').commit('Rewrite billing')
  await earlier.end()
  await prepare(repo)
  expect(claudeSession(repo).start()).toMatch(new RegExp(`integer cents.*billing module.*${MARK}`, 's'))

  const startAfter = (change) => () => {
    change()
    return claudeSession(repo).start()
  }
  const starts = {
    'a setting': () => claudeSession(repo.with({ BATON_BRIEF_DAILY_LINES: '1' })).start(),
    'a resume of a session that it shows': () => earlier.start('resume'),
    'a branch': startAfter(() => repo.git('branch', 'search')),
    'an edit': startAfter(() => repo.write('billing.js', 'changed\n')),
    'an instruction file': startAfter(() => repo.write('CLAUDE.md', 'Prices are integer cents\n')),
    'a record': startAfter(() => repo.baton('remember', 'Staging resets on Mondays')),
    'a session that was killed': startAfter(() => claudeSession(repo).prompt('Rewrite the search module.')),
  }
  for (const [change, start] of Object.entries(starts)) {
    await prepare(repo)
    const brief = start()
    expect(brief, change).toContain('Baton memory')
    expect(brief, change).not.toContain(MARK)
  }
  await repo.settle()
})

test('recall knows which sessions a brief told of, whether or not that was prepared', async () => {
  const repo = sandbox().repo()
  const earlier = claudeSession(repo)
  earlier.start()
  earlier.prompt('Speed up the export.').edit('export.js').reply('`exportLedger` times out, because it has no index.')
  await earlier.end()
  const explained = (session) => session.shell.baton('recall', 'exportLedger', '--explain')
  const startedIn = (place) => {
    const session = claudeSession(place)
    return { session, brief: session.start() }
  }
  await prepare(repo)
  const starts = [startedIn(repo), startedIn(repo.with({ BATON_BRIEF_DAILY_LINES: '1' }))]
  expect(starts.map(({ brief }) => brief.includes(MARK))).toEqual([true, false])
  for (const { session } of starts) expect(explained(session)).toContain('its session was in the brief')
  const { session } = startedIn(repo.with({ BATON_BRIEF_BUDGET: '100' }))
  expect(explained(session)).toMatch(/Score .*shares exportLedger(?!.*in the brief)/)
  await repo.settle()
})
