import { expect, test } from 'vitest'
import { baton, withApi } from '../../capture/model/support.ts'
import { terminal } from '../../commands/terminal.ts'
import { connect } from '../../mcp/client.ts'
import { claudeSession } from '../../support/claude-session.ts'
import { sandbox } from '../../support/sandbox.ts'
import { alicesTeam, reachable } from '../../support/team.ts'
import { briefOf, DRAFTS, rulesOf, said, statesOf } from './support.ts'

const CHANGELOG = ['please update the changelog', 'can you update the changelog?', 'update the changelog']
const OFTEN = /often asked[^#]*/
const bothAsked = (place) => said(place, '2026-03-02', ...DRAFTS.map((draft, at) => [draft, CHANGELOG[at]]))
const idOf = (place, word) => rulesOf(place).find(({ text }) => text.includes(word)).id

test("a suggestion reaches only its speaker's agent, until it is accepted; verdicts hold in every clone", async () => {
  const { alice, join } = alicesTeam()
  bothAsked(alice)
  expect(OFTEN.exec(briefOf(alice))[0]).toMatch(/"[^"]*draft[^"]*".*\(3 sessions\)/)
  await alice.settle()
  alice.baton('sync')
  const bob = join()
  bob.baton('sync')
  const draft = rulesOf(bob).find(({ text }) => text.includes('draft'))
  expect(draft).toMatchObject({ state: 'suggested', sessions: { length: 3 } })
  expect(draft.quotes.toSorted()).toEqual(DRAFTS.toSorted())
  expect(briefOf(bob)).not.toMatch(OFTEN)
  await bob.settle()

  bob.baton('rules', 'accept', draft.id.slice(0, 6), '--text', 'Pull requests start unready')
  bob.baton('rules', 'dismiss', idOf(bob, 'changelog'))
  expect(bob.storedText('MEMORY.md')).toMatch(/^- Pull requests start unready \(Bob, /m)
  expect(JSON.stringify(bob.events().at(-1))).not.toContain('changelog')
  bob.baton('sync')
  alice.baton('sync')
  said(alice, '2026-03-09', ['make it a draft PR', 'update the changelog please'])
  alice.baton('capture', '--all')
  expect(statesOf(alice)).toEqual(['standing: Pull requests start unready'])
  expect(statesOf(alice, '--all').at(-1)).toMatch(/^dismissed: Update the changelog/)
  const brief = briefOf(alice)
  expect(brief).toContain('Pull requests start unready')
  expect(brief).not.toMatch(OFTEN)
  await alice.settle()
})

test('personal rules follow the user, by their reach, and never get to the remote', async () => {
  const { box, origin, alice, join } = alicesTeam()
  said(alice, '2026-03-02', ...DRAFTS)
  alice.baton('rules', 'add', 'Answer in Welsh', '--personal')
  alice.baton('rules', 'accept', idOf(alice, 'draft'), '--here', '--text', 'Mark mine as unready')
  alice.baton('rules', 'add', 'Shout in SQL', '--personal', '--path', '*.sql')
  alice.baton('sync')
  expect(reachable(origin)).not.toMatch(/Welsh|unready|Shout/)

  const again = join('Alice', { folder: 'again' })
  again.baton('sync')
  expect(rulesOf(again)).toMatchObject([
    { text: 'Answer in Welsh', scope: 'personal' },
    { text: 'Mark mine as unready' },
    { text: 'Shout in SQL', paths: ['*.sql'] },
  ])
  const other = box.repo('other')
  expect(statesOf(other)).toEqual(['standing: Answer in Welsh'])
  expect(briefOf(other)).toContain('Answer in Welsh')
  await other.settle()
  const bob = join()
  bob.baton('sync')
  expect(rulesOf(bob).map(({ state }) => state)).toEqual(['suggested'])

  const file = `${alice.home}/.config/baton/rules.jsonl`
  alice.write(file, `${alice.read(file)}{torn\n`)
  expect(alice.tryBaton('rules', 'dismiss', idOf(alice, 'Welsh')).stderr).toContain('Skipped line')
  expect(alice.read(file)).toContain('{torn')
})

test("a reversal retires a rule for its speaker, and for the team once it is accepted or is the author's", async () => {
  const { alice, join } = alicesTeam()
  alice.baton('rules', 'add', 'Open PRs as drafts')
  alice.baton('rules', 'add', 'Never amend commits')
  alice.baton('sync')
  const bob = join()
  bob.baton('sync')
  const soon = new Date(Date.now() + 60_000).toISOString()
  said(bob, soon, ['Stop opening PRs as drafts.', 'amend the commit'])
  said(alice, soon, 'From now on, amend commits.')
  for (const place of [bob, alice, bob]) place.baton('sync')
  const rules = (place) => statesOf(place).filter((row) => !row.startsWith('suggested'))
  expect(rules(bob)).toEqual(['reversed: Open PRs as drafts', 'reversed: Never amend commits'])
  expect(rules(alice)).toEqual(['standing: Open PRs as drafts', 'reversed: Never amend commits'])
  expect(briefOf(bob)).not.toMatch(/Open PRs as drafts|Never amend/)
  await bob.settle()

  alice.baton('rules', 'accept', idOf(alice, 'Stop opening'))
  expect(alice.storedText('MEMORY.md')).toContain('Stop opening PRs as drafts')
  expect(alice.storedText('MEMORY.md')).not.toContain('Open PRs')
})

test('forgotten words leave the brief at once, and a bad verdict changes nothing', async () => {
  const repo = sandbox().repo()
  said(repo, '2026-03-02', ...DRAFTS)
  const [{ id, sessions }] = rulesOf(repo)
  const tip = repo.tip()
  expect(repo.tryBaton('rules', 'accept', id, 'ffffffff').stderr).toContain('No rule or suggestion has the id ffffffff')
  expect(repo.tryBaton('rules', 'accept', id, '--path', '../x').stderr).toContain('outside this repository')
  expect(repo.tryBaton('rules', 'review').stderr).toContain('needs a terminal')
  expect(repo.tip()).toBe(tip)
  for (const session of sessions.slice(1)) repo.baton('forget', session, '--yes')
  expect(briefOf(repo)).not.toMatch(OFTEN)
  await repo.settle()
  expect(rulesOf(repo)).toEqual([])
})

test('one pass at a terminal rewords, accepts and dismisses, in one commit', async () => {
  const repo = sandbox().repo()
  bothAsked(repo)
  const before = repo.tip()
  const { shows, type, done } = terminal(repo, 'baton rules review')
  const pick = (steps) => type(`${'\x1b[B'.repeat(steps)}\r`)
  await shows(/1\/2 .*Stop here/s)
  pick(4)
  await shows(/in one sentence/)
  type('Keep it short\r')
  await shows(/1\/2 Keep it short.*Stop here/s)
  pick(1)
  await shows(/2\/2 .*Stop here/s)
  pick(6)
  expect((await done).status).toBe(0)
  expect(statesOf(repo)).toEqual(['standing: Keep it short'])
  expect(repo.git('log', '--format=%s', `${before}..${repo.tip()}`)).toBe('memory: 1 rule accepted, 1 dismissed')
})

test("an agent's correction binds its user and is offered to the team, whose agent can pass on a verdict", async () => {
  const { alice, join } = alicesTeam()
  alice.baton('remember', '--correction', 'Ask before pushing')
  alice.baton('sync')
  const bob = join()
  bob.baton('sync')
  expect(statesOf(alice)).toEqual(['standing: Ask before pushing'])
  expect(briefOf(bob)).not.toContain('Ask before pushing')
  await bob.settle()
  const { call } = await connect(bob)
  const [, id] = /^> (\w+) {2}Ask before pushing \(proposed by Alice\)/m.exec(await call('list_rules'))
  await call('settle_rules', { verdicts: [{ action: 'accept', id, paths: ['./src/'] }] })
  expect(bob.storedText('MEMORY.md')).toContain('- Ask before pushing (applies to `src`) (Bob, ')
  expect(rulesOf(bob)).toMatchObject([{ state: 'standing', text: 'Ask before pushing', paths: ['src'] }])
})

test("accepting one's own recorded correction makes it the team's", () => {
  const repo = sandbox().repo()
  repo.baton('rules', 'accept', repo.json('remember', '--correction', 'Ask before pushing').id)
  expect(repo.storedText('MEMORY.md')).toContain('- Ask before pushing (Alice, ')
  expect(rulesOf(repo)).toMatchObject([{ state: 'standing', scope: 'team' }])
})

test('the worker mines, and a model words and merges once, leaving the quotes as they were said', async () => {
  const repo = sandbox().repo()
  said(repo, '2026-03-02', [DRAFTS[0], CHANGELOG[0]], CHANGELOG[1])
  await claudeSession(repo).prompt('The login is broken.').edit('a.js').prompt(DRAFTS[1]).reply('Done.').end()
  expect(OFTEN.exec(briefOf(repo))[0]).toContain(DRAFTS[1])
  await repo.settle()

  const failing = await withApi(repo, () => 'no JSON')
  expect(await baton(failing.place, 'rules')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('did not word'),
  })
  const { place, requests } = await withApi(repo, () =>
    JSON.stringify({ rules: [{ text: 'Finish the PR.', from: [1, 2] }] }),
  )
  const listed = async () => JSON.parse((await baton(place, 'rules', '--json')).stdout)
  const [rule, ...others] = await listed()
  expect([rule.text, rule.sessions.length, others]).toEqual(['Finish the PR.', 3, []])
  expect([...DRAFTS, ...CHANGELOG]).toEqual(expect.arrayContaining(rule.quotes))
  await baton(place, 'rules', 'accept', rule.id)
  expect(await listed()).toMatchObject([{ state: 'standing', text: 'Finish the PR.' }])
  expect(requests).toHaveLength(1)
})
