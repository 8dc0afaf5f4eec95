import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

const DECISION = 'We will use Redis because it is shared between workers.'

/** A session decides and commits on a branch, and the work tree goes back to main. */
async function decidedOnBranch({ hooks = true } = {}) {
  const box = sandbox()
  const repo = box.repo()
  if (hooks) repo.baton('init')
  repo.git('checkout', '-qb', 'cache')
  const session = claudeSession(repo)
    .prompt('Add a cache.')
    .reply(DECISION)
    .edit('cache.ts', 'export const cache = 1\n')
  repo.git('add', '-A')
  const commit = hooks ? session.commit('Add a cache') : repo.commit('Add a cache')
  await session.end()
  repo.git('checkout', '-q', 'main')
  const state = async () => {
    await repo.settle()
    return repo.json('log').find(({ text }) => text === DECISION).state
  }
  return { box, repo, commit, state }
}

test('a decision is on its branch, then merged, reverted, restored, and outlives its files', async () => {
  const { repo, commit, state } = await decidedOnBranch()
  expect(await state()).toBe('on-branch')
  expect(repo.baton('brief')).toContain(`[not merged: on cache] ${DECISION}`)

  repo.git('merge', '-q', 'cache')
  repo.git('branch', '-d', 'cache')
  expect(await state()).toBe('merged')
  expect(repo.baton('brief')).toContain(`> - ${DECISION}`)

  repo.git('revert', '--no-edit', commit)
  expect(await state()).toBe('reverted')
  expect(repo.baton('brief')).not.toContain('Redis')
  expect(repo.baton('why', commit)).toContain(`[inferred; reverted] ${DECISION}`)
  expect(repo.baton('recover')).toContain(`[reverted] ${DECISION}`)

  repo.git('revert', '--no-edit', 'HEAD')
  repo.git('mv', 'cache.ts', 'store.ts')
  repo.commit('Rename')
  expect(await state()).toBe('merged')
})

test('a decision whose files were deleted says so', async () => {
  const { repo, state } = await decidedOnBranch()
  repo.git('merge', '-q', 'cache')
  repo.git('rm', '-q', 'cache.ts')
  repo.commit('Drop the cache')
  expect(await state()).toBe('files-gone')
  expect(repo.baton('brief')).toContain(`[its files are gone] ${DECISION}`)
})

test('reverting a merge reverts its decisions', async () => {
  const { repo, state } = await decidedOnBranch()
  repo.git('merge', '-q', '--no-ff', '--no-edit', 'cache')
  repo.git('revert', '--no-edit', '-m', '1', 'HEAD')
  expect(await state()).toBe('reverted')
})

test.each([true, false])('a deleted branch takes its decisions with it (git hooks: %s)', async (hooks) => {
  const { repo, state } = await decidedOnBranch({ hooks })
  repo.git('branch', '-D', 'cache')
  expect(await state()).toBe('abandoned')
  const brief = repo.baton('brief')
  expect(brief).not.toContain('Redis')
  expect(brief).toContain('Decisions left out as abandoned')
})

test.each([true, false])('a branch that was squashed and deleted is merged (git hooks: %s)', async (hooks) => {
  const { repo, state } = await decidedOnBranch({ hooks })
  repo.git('merge', '-q', '--squash', 'cache')
  repo.commit('Cache (#1)')
  repo.git('branch', '-D', 'cache')
  expect(await state()).toBe('merged')
})

test.each(['cache', 'main'])('a commit that a reset dropped from %s takes its decisions with it', async (branch) => {
  const { repo, commit, state } = await decidedOnBranch()
  repo.git('checkout', '-q', branch)
  if (branch === 'main') {
    repo.git('merge', '-q', 'cache')
    repo.git('branch', '-f', 'cache', 'HEAD~')
  }
  repo.git('reset', '-q', '--hard', 'HEAD~')
  repo.commit('Something else', { 'cache.ts': 'export const other = 2\n' })
  expect(await state()).toBe('dropped')
  expect(repo.baton('brief')).not.toContain('Redis')
  expect(repo.baton('show', repo.json('list')[0].name)).toContain(`[dropped from cache] ${DECISION}`)

  repo.git('reset', '-q', '--hard', commit)
  expect(await state()).toBe(branch === 'main' ? 'merged' : 'on-branch')
})

test('a commit left behind on a detached HEAD takes its decisions with it', async () => {
  const repo = sandbox().repo()
  repo.git('checkout', '-q', '--detach')
  const session = claudeSession(repo).prompt('Add a cache.').reply(DECISION).edit('cache.ts')
  session.commit('Add a cache')
  await session.end()
  expect(repo.json('log')).toMatchObject([{ state: 'on-branch' }])
  repo.git('checkout', '-q', 'main')
  expect(repo.json('log')).toMatchObject([{ state: 'dropped' }])
})

test('a reset that keeps the work drops nothing, even once that work is committed unseen and changed', async () => {
  const { repo, state } = await decidedOnBranch()
  repo.git('checkout', '-q', 'cache')
  repo.git('reset', '-q', 'HEAD~')
  expect(await state()).toBe('on-branch')

  const unseen = repo.with({ BATON_DISABLE: '1' })
  unseen.commit('Cache, and more', { 'cache.ts': 'export const cache = 1\nexport const ttl = 5\n' })
  unseen.commit('Rework', { 'cache.ts': 'export class Cache {}\n' })
  expect(await state()).toBe('on-branch')
})

test('a teammate’s branch that this clone lacks is unconfirmed, not abandoned', async () => {
  const { box, repo } = await decidedOnBranch()
  const origin = box.bare()
  repo.git('push', '-q', origin.dir, 'main', 'refs/baton/memory:refs/heads/baton/memory')
  const bob = box.clone(origin, 'bob')
  expect(bob.json('log')).toMatchObject([{ state: 'elsewhere' }])
  expect(bob.baton('brief')).toMatch(/\[unconfirmed: on cache\].*Redis/)
})

test('a superseded decision, recorded or inferred, is never given as current', async () => {
  const { repo } = await decidedOnBranch()
  const [inferred] = repo.json('log')
  const second = repo.json('decide', 'Use Memcached', '--why', 'simpler', '--supersedes', inferred.id.slice(0, 8))
  const third = repo.json('decide', 'Use SQLite', '--why', 'no server', '--supersedes', second.id)

  expect(repo.json('log').map(({ state, supersededBy }) => [state, supersededBy])).toEqual([
    ['current', null],
    ['superseded', third.id],
    ['superseded', second.id],
  ])
  expect(repo.baton('brief').match(/Redis|Memcached|SQLite/g)).toEqual(['SQLite'])
  expect(repo.tryBaton('decide', 'X', '--why', 'y', '--supersedes', 'ffffffff').stderr).toContain(
    'no decision "ffffffff"',
  )
})

test('a shallow clone says that blame ends early, and judges afresh once it is filled in', async () => {
  const { box, repo } = await decidedOnBranch()
  repo.git('merge', '-q', 'cache')
  repo.git('branch', '-d', 'cache')
  // Bob's one commit seems to add every file. With the same author date, it could pass for a copy of the linked one.
  const authored = repo.git('log', '-1', '--format=%aI')
  repo.with({ GIT_AUTHOR_DATE: authored }).commit('Later', { 'other.ts': 'other\n' })
  await repo.settle()
  repo.git('branch', 'baton/memory', 'refs/baton/memory')
  const bob = box.clone(repo, 'bob', { flags: ['--depth=1'] })
  bob.baton('sync')
  await bob.settle()
  const state = () => bob.json('log').find(({ text }) => text === DECISION).state
  expect(state()).toBe('elsewhere')
  for (const target of ['cache.ts:1', 'cache.ts']) expect(bob.tryBaton('why', target).stderr).toContain('--unshallow')

  bob.git('fetch', '-q', '--unshallow')
  expect(state()).toBe('merged')
  expect(bob.tryBaton('why', 'cache.ts:1')).toMatchObject({ stdout: expect.stringContaining(DECISION), stderr: '' })
})

test('a decision is back in the brief as soon as the one that superseded it is forgotten', async () => {
  const { repo } = await decidedOnBranch()
  repo.git('merge', '-q', 'cache')
  repo.baton('decide', 'Use Memcached', '--why', 'It is simpler', '--supersedes', repo.json('log')[0].id)
  repo.commit('Wake the worker')
  await repo.settle()
  expect(repo.baton('brief')).not.toContain(DECISION)
  repo.baton('forget', 'Use Memcached', '--yes')
  expect(repo.baton('brief')).toContain(DECISION)
})
