import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../../support/claude-session.ts'
import { sandbox } from '../../support/sandbox.ts'
import { BRANCH, script, team } from '../../support/team.ts'

const refsOf = (place) => place.git('for-each-ref', '--format=%(refname)').split('\n')
const noticeIn = (place) =>
  JSON.parse(claudeSession(place).hook('session-start', { source: 'startup' }) || '{}').systemMessage

test('someone who has the hooks and does not share is told once, and status shows who has shared', async () => {
  const { box, join } = team()
  const [alice, early] = [join('Alice'), join('Early', { share: false })]
  expect(noticeIn(early)).toContain('baton init --share REMOTE')
  expect(alice.json('status').team).toEqual([])
  alice.baton('remember', 'From Alice')
  alice.baton('sync')
  const [bob, alone] = [join('Bob', { share: false }), box.repo('alone')]
  expect(noticeIn(bob)).toMatch(/on origin, but yours stays in this clone. To share it: baton init --share$/)
  expect([bob, alice, alone].map(noticeIn)).toEqual([undefined, undefined, undefined])

  bob.commit('Add a file', { 'b.txt': 'b\n' })
  bob.git('push', '-q')
  bob.baton('remember', 'Stays with Bob')
  const sharedAt = new Date(alice.git('log', '-1', '--format=%aI', 'origin/baton/memory')).toISOString()
  const { team: people } = bob.json('status')
  expect(Object.fromEntries(people.map((each) => [each.name, each.sharedAt]))).toEqual({
    Alice: sharedAt,
    Bob: null,
    Founder: null,
  })
  expect(bob.baton('status')).toMatch(/Last shared +Alice \(\d{4}-.*\)\nNot sharing +Bob, Founder/)
  await Promise.all([alice, early, bob, alone].map((place) => place.settle()))
})

test("sync does not make the memory an empty forge's default branch, unless the remote is its own", () => {
  const box = sandbox()
  const [origin, own, alice] = [box.bare(), box.bare('own.git'), box.repo()]
  alice.git('config', 'core.sshCommand', script(alice, '../ssh', 'exec sh -c "$2"'))
  alice.git('config', 'ssh.variant', 'simple')
  alice.git('remote', 'add', 'origin', `forge.invalid:${origin.dir}`)
  alice.git('remote', 'add', 'private', `forge.invalid:${own.dir}`)
  alice.git('config', 'baton.remote', 'origin')
  alice.baton('remember', 'Waiting line')
  expect(alice.tryBaton('sync')).toMatchObject({ status: 1, stderr: expect.stringContaining('Push your code first') })
  expect(origin.git('for-each-ref')).toBe('')
  alice.git('push', '-q', 'origin', 'main')
  alice.baton('sync')
  expect(refsOf(origin)).toContain(BRANCH)

  alice.git('config', 'baton.remote', 'private')
  alice.baton('sync')
  expect(refsOf(own)).toEqual([BRANCH])
})

test('a refusal names memory.remote_ref, and once that moves the old ref can be merged and removed', () => {
  const { origin, join } = team()
  const [alice, bob] = [join('Alice'), join('Bob')]
  const moveTo = (place, ref) => place.write('.baton.yaml', `memory:\n  remote_ref: ${ref}\n`)
  alice.baton('remember', 'From Alice')
  const rule = script(origin, 'hooks/update', 'echo "Bad branch name" >&2; exit 1')
  expect(alice.tryBaton('sync').stderr).toMatch(/Bad branch name.*refs\/heads\/baton\/memory, set memory\.remote_ref/)
  fs.rmSync(rule)
  expect(alice.baton('sync')).not.toContain('old ref')

  moveTo(alice, 'refs/heads/chore/notes')
  expect(alice.baton('sync')).toMatch(/old ref, refs\/heads\/baton\/memory.*baton sync --remove-old-ref/)
  bob.baton('remember', 'From Bob, who has not moved')
  bob.baton('sync')
  moveTo(alice, 'refs/team/memory')
  expect(alice.json('sync').oldRefs).toEqual([BRANCH, 'refs/heads/chore/notes'])
  alice.baton('sync', '--remove-old-ref')
  expect(refsOf(origin)).toEqual(['refs/heads/main', 'refs/team/memory'])
  expect(origin.git('show', 'refs/team/memory:MEMORY.md')).toContain('From Bob')
  moveTo(bob, 'refs/team/memory')
  for (const place of [alice, bob]) expect(place.baton('sync')).not.toContain('old ref')
})
