import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { alicesTeam } from '../support/team.ts'

const ids = ({ sessions }) => sessions.map(({ id }) => id)
const previewOf = (place, ...args) => JSON.parse(place.tryBaton('handover', '--json', ...args).stdout)

test('the sessions that made the work go with their constraints, and a side question does not', () => {
  const { alice, join } = alicesTeam()
  const first = claudeSession(alice)
    .prompt('Write a CSV parser. Do not add dependencies.')
    .edit('csv.js')
    .reply('Begun.')
  const second = claudeSession(alice).prompt('Add tests for the CSV parser').edit('csv.test.js').reply('Added.')
  const aside = claudeSession(alice).prompt('What does the MIT licence allow?').reply('Nearly everything.')
  expect(ids(previewOf(alice, '--session', aside.id, '--session', first.id))).toEqual([aside.id, first.id])
  expect(alice.tryBaton('handover', '--session', 'nobody')).toMatchObject({ status: 1, stdout: '' })

  const sent = aside.shell.json('handover', 'Quoted commas are left', '--yes')
  expect(ids(sent)).toEqual([second.id, first.id])
  const bob = join()
  expect(bob.json('search', 'quoted commas')).toHaveLength(1)
  for (const told of [bob.baton('brief'), bob.baton('pickup'), bob.baton('brief')]) {
    expect(told).toContain('Do not add dependencies')
    expect(told).not.toContain('licence')
  }

  alice.git('fetch', '-q')
  for (const command of ['status', 'brief'])
    expect(alice.baton(command)).toContain(`Bob picked up your handover ${sent.name}`)
  expect(bob.json('status').pickedUp).toEqual([])
})

test('a session that edited a file before it was last pushed is no part of the work', () => {
  const { alice } = alicesTeam()
  claudeSession(alice, { startedAt: '2024-01-01T00:00:00Z' }).prompt('Write the old version').edit('a.txt', 'old\n')
  alice.commit('Old version')
  alice.git('push', '-q')
  const now = claudeSession(alice).prompt('Write the new version').edit('a.txt', 'new\n')
  expect(ids(previewOf(alice))).toEqual([now.id])
})

test('a transcript that was captured by its path goes too', () => {
  const { alice } = alicesTeam()
  const session = claudeSession(alice).prompt('Write a CSV parser').edit('csv.js').reply('Begun.')
  const file = alice.path('../elsewhere.jsonl')
  fs.writeFileSync(file, fs.readFileSync(session.path, 'utf8').replaceAll('"gitBranch":"main"', '"gitBranch":"other"'))
  fs.rmSync(session.path)
  alice.baton('capture', file)
  expect(ids(previewOf(alice))).toEqual([session.id])
  fs.rmSync(alice.path('csv.js'))
  expect(ids(alice.json('handover', '--yes'))).toEqual([session.id])
})

test('an unknown recipient, and work in a submodule, are warned of', () => {
  const { box, alice, join } = alicesTeam()
  const bob = join('Robert')
  bob.commit('Add c', { 'c.txt': 'c\n' })
  bob.git('push', '-q')
  alice.git('pull', '-q')
  const warnings = (...args) => alice.tryBaton('handover', ...args).stderr
  expect(warnings('--to', 'robret')).toMatch(/goes by "robret".*Did you mean robert/)
  expect(warnings('--to', 'robert')).toBe('')

  alice.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', box.repo('library').dir, 'lib')
  expect(warnings()).toBe('')
  const lib = alice.at(alice.path('lib'))
  lib.write('new.txt', 'x\n')
  expect(warnings()).toContain('uncommitted work in the submodule lib does not travel')
  lib.commit('Only here', { 'new.txt': 'x\n' })
  expect(warnings()).toMatch(/^[^\n]*submodule lib is at a commit that its remotes lack[^\n]*\n$/)
})

test('a session that only planned the branch goes too, after those that made it, and open has its constraints', () => {
  const { alice, join } = alicesTeam()
  alice.git('switch', '-qc', 'csv')
  const plan = claudeSession(alice).prompt('Plan a CSV parser. Do not add dependencies.').reply('A state machine.')
  const work = claudeSession(alice).prompt('Write the parser').edit('csv.js').reply('Written.')
  expect(ids(alice.json('handover', 'Over to you', '--yes'))).toEqual([work.id, plan.id])
  const bob = join()
  for (const told of [bob.baton('open', 'csv'), bob.baton('pickup')]) expect(told).toContain('Do not add dependencies')
})
