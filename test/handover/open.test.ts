import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { alicesTeam } from '../support/team.ts'

/** A session on a new branch that makes two commits, which are pushed. */
function workOn(place, branch, file) {
  place.git('switch', '-qc', branch, 'main')
  const session = claudeSession(place).prompt(`Write ${file}`)
  for (const step of ['Begin', 'Extend']) session.edit(file).commit(`${step} the work in ${file}`)
  place.git('push', '-q', 'origin', branch)
  place.git('switch', '-q', 'main')
}

const reachOf = (place) => Object.fromEntries(place.json('open').map((each) => [each.branch, each.reachedMain]))

test('it lists the branches that were left, and none that main has in any way', () => {
  const { alice, join } = alicesTeam()
  for (const name of ['left', 'merged', 'forwarded', 'squashed', 'retitled', 'rebased', 'deleted', 'half', 'resumed'])
    workOn(alice, name, `${name}.js`)
  const squash = (branch, title) => {
    alice.git('merge', '-q', '--squash', branch)
    alice.git('commit', '-qm', title)
  }
  alice.git('merge', '-q', '--ff-only', 'forwarded')
  alice.git('merge', '-q', '--no-edit', 'merged')
  squash('squashed', 'Extend the work in squashed.js (#4)')
  squash('retitled', 'Something else')
  squash('deleted', 'Begin the work in deleted.js (#5)')
  alice.git('cherry-pick', 'rebased~', 'rebased')
  alice.git('merge', '-q', '-m', 'Take the first half', 'half~')
  alice.git('merge', '-q', '--no-edit', 'resumed')
  alice.git('switch', '-q', 'resumed')
  alice.with({ GIT_COMMITTER_DATE: new Date(Date.now() + 60_000).toISOString() }).commit('More', { 'more.js': 'x\n' })
  alice.git('push', '-q', 'origin', 'main', 'resumed', ':deleted')
  alice.git('switch', '-q', 'main')
  alice.baton('capture', '--all')
  alice.baton('sync')

  const expected = { left: 'none', half: 'part', resumed: 'part' }
  expect([reachOf(alice), reachOf(join())]).toEqual([expected, expected])
  expect(alice.json('open', '--author', 'bob')).toEqual([])
  expect(alice.tryBaton('open', '--limit', '2').stderr).toContain('raise --limit')
  expect(alice.tryBaton('open', 'lfet').stderr).toContain('Did you mean left?')
})

test('a teammate continues a branch in another clone, with no handover', () => {
  const { alice, join } = alicesTeam()
  alice.git('switch', '-qc', 'csv')
  const first = claudeSession(alice).prompt('Write a CSV parser. Do not add dependencies.').edit('csv.js')
  first.commit('Begin the parser')
  const second = claudeSession(alice).prompt('Add quoting to the parser').edit('csv.js', 'quote()\n')
  second.commit('Parse quotes')
  second.reply(
    'Quotes work.\n\nNext steps:\n- Handle line breaks inside quoted cells\n- Write the user guide for imports',
  )
  alice.baton('capture', '--all')
  alice.baton('sync')
  const bob = join()
  expect(alice.json('open')[0].code).toBe('local')
  expect(bob.json('open')[0].code).toBe('missing')

  alice.git('push', '-q', 'origin', 'csv')
  bob.git('fetch', '-q')
  const [{ nextSteps }] = bob.json('open')
  bob.baton('retire', nextSteps.find(({ text }) => text.includes('guide')).id)
  expect(bob.baton('open')).toMatch(/^csv {2}Alice; today; not seen on main\n.*\n {2}Next: Handle line breaks.*\n\n/)
  const told = bob.baton('open', 'csv')
  expect(told).toMatch(/^> - .*Do not add dependencies/m)
  bob.git(.../^- git (switch .*)$/m.exec(told)[1].split(' '))
  expect(bob.read('csv.js')).toBe('quote()\n')
  expect(claudeSession(bob).start()).toMatch(/baton open BRANCH.*Handle line breaks/s)
})

test('a waiting handover and a waiting gate are listed, even on main', () => {
  const { alice, join } = alicesTeam()
  expect(alice.baton('open')).toBe('No unfinished work is known.\n')
  const { intent, recordFolder } = alice.json('flow', 'start', 'Add a total', '--scope', 'quick')
  alice.write(`${recordFolder}/quick/plan/plan.md`, '# Plan\n\nAdd the total.\n')
  alice.tryBaton('flow', 'check', 'lint', '--', 'false')
  alice.baton('flow', 'done')
  const { name } = alice.json('handover', 'Please approve', '--yes')
  const bob = join()
  expect(bob.json('open')).toMatchObject([
    { branch: 'main', handovers: [{ name, from: 'Alice' }], workflows: [{ intent, waitingGates: ['plan'] }] },
  ])
  expect(bob.baton('open')).toMatch(/Gate: Add a total, at .*plan.*\n {2}The check lint \(false\) failed/)
  expect(bob.baton('open', 'main')).toContain(`baton pickup ${name}`)
})

test('a branch name that is used again after its merge is unfinished again', () => {
  const { alice } = alicesTeam()
  const anHourAgo = new Date(Date.now() - 3600_000).toISOString()
  alice.git('switch', '-qc', 'fixes')
  claudeSession(alice, { startedAt: '2024-01-01T00:00:00Z' }).prompt('Write old.js').edit('old.js').commit('Add old.js')
  alice.git('switch', '-q', 'main')
  alice.with({ GIT_COMMITTER_DATE: anHourAgo }).git('merge', '-q', '--no-ff', '--no-edit', 'fixes')
  alice.git('switch', '-q', 'fixes')
  claudeSession(alice).prompt('Write second.js').edit('second.js')
  alice.baton('capture', '--all')
  alice.git('switch', '-q', 'main')
  alice.git('branch', '-qD', 'fixes')
  expect(reachOf(alice)).toEqual({ fixes: 'part' })
})

test('a branch that a teammate finished and squashed is not open for its author, whose copy is behind', () => {
  const { alice, join } = alicesTeam()
  workOn(alice, 'csv', 'csv.js')
  alice.baton('capture', '--all')
  const bob = join()
  bob.git('switch', '-q', 'csv')
  bob.commit('Finish it', { 'csv.js': 'finished()\n' })
  bob.git('switch', '-q', 'main')
  bob.git('merge', '--squash', 'csv')
  bob.commit('Import spreadsheets')
  bob.git('push', '-q', 'origin', 'main', 'csv')
  expect(reachOf(alice)).toEqual({ csv: 'none' })
  alice.git('pull', '-q')
  expect(reachOf(alice)).toEqual({})
})
