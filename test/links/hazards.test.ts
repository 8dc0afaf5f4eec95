import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised, linkedIds, noteOn } from '../support/linked.ts'
import { until } from '../support/sandbox.ts'
import { team } from '../support/team.ts'

/** Commits from the session's shell, leaving no trace in its transcript. */
const unseenCommit = (session, place, file) => session.shell.at(place.dir).commit(`Add ${file}`, { [file]: file })

test('capture stopped in worktrees and after the repo was moved: both commits link', async () => {
  const repo = initialised()
  const session = change(claudeSession(repo), 'store.js', 'use SQLite')
  session.start()
  repo.git('worktree', 'add', '-q', '../side')
  const first = unseenCommit(session, repo.at('../side'), 'a.js')
  await repo.settle()
  fs.renameSync(repo.dir, repo.path('../moved'))
  const moved = repo.at('../moved')
  const second = unseenCommit(session, moved, 'b.js')
  await moved.settle()
  expect(linkedIds(moved, first, second)).toEqual([[session.id], [session.id]])
})

test('3 of 41 commits got a note on a busy day: 100 commits from 8 worktrees, with workers killed', async () => {
  const repo = initialised()
  const sessions = Array.from({ length: 8 }, (_, at) => {
    repo.git('worktree', 'add', '-q', `../w${at}`)
    return change(claudeSession(repo.at(`../w${at}`)), 'same.js', `take road ${at}`)
  })
  const workerPid = () => Number(fs.existsSync(lock) && repo.run('cat', [lock]).stdout)
  const lock = repo.state('worker.lock')
  async function killWorker() {
    await until(workerPid, 'a worker')
    repo.run('kill', ['-9', String(workerPid() || 'none')])
  }
  for (const round of [7, 6]) {
    const loop = (count) =>
      `for n in $(seq ${count}); do echo ${round}$n > same.js; git add -A; git commit -qm Work; done`
    await Promise.all(sessions.map(({ shell }, at) => shell.start('sh', ['-c', loop(at < 4 ? round : 6)]).done))
    await killWorker()
  }
  const commits = sessions.map(({ shell }) => shell.git('rev-list', 'main..HEAD').split('\n'))
  expect(commits.flat()).toHaveLength(100)

  expect(repo.tryBaton('doctor').stdout).toMatch(/\d+ unlinked commits/)
  repo.baton('doctor', '--fix')
  const links = linkedIds(repo, ...commits.flat())
  for (const [at, commit] of commits.flatMap((own, at) => own.map((commit) => [at, commit]))) {
    // Two worktrees that make the same change in the same second make the same commit.
    expect(links[commits.flat().indexOf(commit)]).toContain(sessions[at].id)
  }
  expect(repo.git('notes', '--ref=baton', 'list').split('\n')).toHaveLength(new Set(commits.flat()).size)
  repo.git('fsck')
})

test('a large transcript stalled git: a commit returns while 300 MB are being distilled', async () => {
  const repo = initialised()
  const session = change(claudeSession(repo), 'store.js', 'use SQLite')
  const padding = `${JSON.stringify({ type: 'progress', data: 'x'.repeat(2 ** 20) })}\n`
  for (let megabytes = 0; megabytes < 300; megabytes++) fs.appendFileSync(session.path, padding)
  const lock = repo.state('worker.lock')
  session.hook('stop')
  await until(() => Number(repo.run('cat', [lock]).stdout), 'the worker')
  // Held still, the worker would keep any commit waiting that depended on it.
  const worker = Number(fs.readFileSync(lock, 'utf8'))
  process.kill(worker, 'SIGSTOP')
  try {
    session.commit('Store')
    expect(noteOn(repo)).toBe('')
  } finally {
    process.kill(worker, 'SIGCONT')
  }
  await repo.settle()
  expect(noteOn(repo)).toContain('use SQLite')
})

const version = spawnSync(process.env.BATON_TEST_GIT ?? 'git', ['version'], { encoding: 'utf8' }).stdout
const hasReftable = Number(/ 2\.(\d+)/.exec(version)?.[1] ?? 99) >= 45

test.for(['--ref-format=reftable', '--object-format=sha256'])(
  'it failed on reftable: the main flow with %s',
  async (flag, { skip }) => {
    skip(flag.includes('reftable') && !hasReftable, 'reftable needs git 2.45: set BATON_TEST_GIT')
    const { join } = team({ flags: [flag] })
    const flags = flag.includes('reftable') ? [flag] : []
    const alice = initialised(join('Alice', { flags }))
    const bob = initialised(join('Bob', { flags, share: false }))
    agentCommit(alice, 'store.js', 'use SQLite')
    alice.git('commit', '--amend', '-m', 'Store in SQLite')
    alice.git('push')

    bob.git('pull')
    await bob.settle()
    expect(bob.git('log', '-1')).toMatch(/Notes \(baton\):\n +Session: .*\n +Decision \(inferred\): .*use SQLite/)
    await alice.settle()
  },
)

test('links vanished after a fixup or a squash-merge on the forge', async () => {
  const { join } = team()
  const forge = join('Forge', { share: false })
  const lines = (first, fourth) => `${first}\ntwo\nthree\n${fourth}\nfive\n`
  forge.commit('Count', { 'count.txt': lines('one', 'four') })
  forge.git('push')
  const alice = initialised(join('Alice'))
  const expectNotes = async (notes) => {
    await alice.settle()
    for (const [commit, decision] of Object.entries(notes)) expect(noteOn(alice, commit)).toMatch(decision)
  }
  alice.git('switch', '-c', 'feature')
  agentCommit(alice, 'count.txt', 'use capitals', lines('one', 'FOUR'))
  agentCommit(alice, 'store.js', 'use SQLite')
  alice.git('commit', '--amend', '-m', 'Store')
  change(claudeSession(alice), 'index.js', 'index by date').commit('fixup! Work on count.txt')
  alice.with({ GIT_SEQUENCE_EDITOR: ':' }).git('rebase', '-i', '--autosquash', 'main')
  await expectNotes({ HEAD: /^Session.*\nDecision.*use SQLite.*$/, 'HEAD~': /use capitals.*index by date/s })
  alice.with({ GIT_SEQUENCE_EDITOR: "sed -i '1{h;d};2G'" }).git('rebase', '-i', 'main')
  await expectNotes({ 'HEAD~': /use SQLite/, HEAD: /use capitals/ })

  alice.git('switch', '-c', 'backport', 'main')
  alice.commit('Clash', { 'store.js': 'other\n' })
  alice.git('cherry-pick', 'feature')
  alice.run('git', ['cherry-pick', 'feature~'])
  alice.write('store.js', 'resolved\n')
  alice.git('commit', '-a', '--no-edit')
  await expectNotes({ HEAD: /use SQLite/, 'HEAD~': /use capitals/, 'HEAD~2': /^$/ })

  alice.git('switch', 'feature')
  alice.git('push', 'origin', 'feature')
  alice.commit('A last touch', { CHANGES: 'more\n' })
  alice.git('push', 'origin', 'feature')
  forge.git('fetch')
  const nearby = forge.commit('Nearby', { 'count.txt': lines('ONE', 'four') })
  forge.git('merge', '--squash', 'origin/feature')
  forge.commit('Feature (#1)')
  const unrelated = forge.commit('Same files', {
    'count.txt': `${lines('ONE', 'FOUR')}six\n`,
    'store.js': '',
    'index.js': '',
    CHANGES: '',
  })
  forge.git('push', 'origin', 'main', ':feature')

  const bob = join('Bob', { share: false })
  for (const target of ['count.txt:4', 'count.txt'])
    expect(bob.baton('why', target)).toMatch(/; merged\].*use capitals/)
  expect(bob.json('log', '--range', `${nearby}..HEAD`)).toHaveLength(3)
  expect(bob.json('log').map(({ state }) => state)).toEqual(['merged', 'merged', 'merged'])
  expect(bob.baton('brief')).toMatch(/> - I decided to index by date/)
  initialised(bob)
  expect(noteOn(bob, 'HEAD~').match(/use capitals|use SQLite|index by date/g)).toHaveLength(3)
  expect([noteOn(bob, nearby), noteOn(bob, unrelated)]).toEqual(['', ''])
  await alice.settle()
})

test('with two sessions open, a commit was linked to the wrong one: all seven are right', async () => {
  const repo = initialised()
  const sessions = ['1', '2'].map((terminal) => claudeSession(repo, { terminal }))
  const commits = []
  for (const round of ['red', 'green', 'blue']) {
    for (const [at, session] of sessions.entries()) change(session, `${round}${at}.js`, `paint it ${round}`)
    for (const [at, session] of sessions.entries())
      commits.push(session.shell.commit(round, { [`${round}${at}.js`]: round }))
    await repo.settle()
  }
  change(sessions[0], 'last.js', 'stop here')
  change(sessions[1], 'other.js', 'go on')
  commits.push(repo.commit('By hand', { 'last.js': repo.read('last.js') }))
  commits.push(repo.commit('No session had a part', { 'red0.js': 'mine', 'last.js': 'mine' }))
  await repo.settle()

  expect(linkedIds(repo, ...commits)).toEqual([...[0, 1, 0, 1, 0, 1, 0].map((at) => [sessions[at].id]), []])
  expect(commits.slice(0, 7).map((commit) => noteOn(repo, commit).match(/paint it \w+|stop here|go on/g))).toEqual([
    ...['red', 'red', 'green', 'green', 'blue', 'blue'].map((round) => [`paint it ${round}`]),
    ['stop here'],
  ])
})
