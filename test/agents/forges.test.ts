import fs from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { findProgram } from '../../src/util/programs.ts'
import { CLI, sandbox } from '../support/sandbox.ts'
import { HOSTS, mockForge } from './support/forge.ts'

// The real gh and glab, against a mock of the forge.

const PROJECT = resolve(import.meta.dirname, '../..')
const CLIENTS = { github: 'gh', gitlab: 'glab' }
const toolNamed = (name) => findProgram(name, { PATH: process.env.BATON_TEST_TOOLS }) ?? findProgram(name, process.env)
const yamlAt = (path) => parse(fs.readFileSync(join(PROJECT, path), 'utf8'))

/** Alice has pushed a branch of two commits with one decision, and has opened a pull request for it. */
async function openRequest(kind, { memoryAt = 'shop' } = {}) {
  const box = sandbox()
  fs.symlinkSync(toolNamed(CLIENTS[kind]), join(box.bin, CLIENTS[kind]))
  const urlOf = (name) => `http://${HOSTS[kind]}/acme/${name}.git`
  const [origin, memory] = [box.bare('acme/shop.git'), box.bare(`acme/${memoryAt}.git`)]
  const repo = box.repo()
  repo.commit('Add prices', { 'prices.js': 'export const prices = []\n' })
  repo.git('switch', '-qc', 'tax')
  repo.commit('Add tax', { 'tax.js': 'export const bands = []\n' })
  repo.baton('decide', 'Round each line as @bob said in #12', '--why', 'the ledger does')
  const head = repo.commit('Round', { 'tax.js': 'export const round = true\n' })
  repo.git('remote', 'add', 'origin', origin.dir)
  repo.git('push', '-q', 'origin', 'main', 'tax', 'tax:refs/pull/7/head', 'tax:refs/merge-requests/7/head')
  const sharedWith = memoryAt === 'shop' ? 'origin' : 'memory'
  repo.git('config', `remote.${sharedWith}.url`, memory.dir)
  repo.git('config', 'baton.remote', sharedWith)
  repo.baton('sync')
  repo.git('remote', 'set-url', 'origin', urlOf('shop'))
  repo.git('remote', 'set-url', sharedWith, urlOf(memoryAt))

  const forge = await mockForge(kind, box.root, { branch: 'tax', base: 'main', head })
  const alice = repo.with(forge.env)
  const post = (...flags) => alice.start(process.execPath, [CLI, 'review', '--post', ...flags]).done

  /** Runs the shipped job's own script in a shallow checkout of one commit, as a runner makes it. */
  function runJob(variables = {}) {
    const job = box.folder(`job-${fs.readdirSync(box.root).length}`, 'Runner').with(forge.env)
    job.git('init', '-q')
    job.git('fetch', '-q', '--depth=1', `file://${origin.dir}`, 'refs/pull/7/head')
    job.git('checkout', '-q', '--detach', 'FETCH_HEAD')
    job.git('remote', 'add', 'origin', urlOf('shop'))
    const script =
      kind === 'github'
        ? yamlAt('action.yml').runs.steps.at(-1).run
        : yamlAt('ci/gitlab.yml')['baton-review'].script.join('\n')
    const env = {
      ...{ GITHUB_ACTION_PATH: PROJECT, GITHUB_SERVER_URL: `http://${HOSTS.github}`, NUMBER: '7', BASE: 'main' },
      ...{ BATON_FOLDER: PROJECT, CI_SERVER_URL: `http://${HOSTS.gitlab}`, RUNNER_TEMP: job.home },
      ...{ CI_MERGE_REQUEST_IID: '7', CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main' },
    }
    return job.with({ ...env, ...variables }).start('bash', ['-ec', script]).done
  }
  return { forge, alice, post, runJob, urlOf }
}

describe.each(['github', 'gitlab'])('on %s', (kind) => {
  const withClient = test.skipIf(!toolNamed(CLIENTS[kind]))

  withClient('a preview comes first, and then one comment is kept up to date', async () => {
    const { forge, alice, post } = await openRequest(kind)
    // Someone else's copy of the marker is not Baton's comment, and Baton's will be on the second page.
    const others = Array.from({ length: 120 }, (_, id) => ({ id: id + 1, by: 2, body: '<!-- baton review -->\nMine' }))
    forge.comments.push(...structuredClone(others))
    expect(await post()).toMatchObject({ status: 1, stdout: expect.stringMatching(/Round each line[\s\S]*--yes/) })
    expect(forge.writes).toEqual([])

    expect(await post('--yes')).toMatchObject({ status: 0, stdout: expect.stringContaining('Added a comment') })
    expect(forge.comments[120].body).toContain('Round each line as `@bob` said in `#12`. Why: the ledger does')
    alice.commit('Not pushed yet', { 'draft.js': '\n' })
    expect((await post('--yes')).stdout).toContain('is up to date')

    alice.baton('decide', 'Keep rates in a table', '--why', 'they change yearly')
    expect(JSON.parse((await post('--yes', '--json')).stdout)).toMatchObject({ action: 'update', confirmed: true })
    expect(forge.comments).toEqual([
      ...others,
      expect.objectContaining({ body: expect.stringContaining('in a table') }),
    ])
    expect(forge.writes).toHaveLength(2)
  })

  withClient('a refusal, a branch with no request and a missing commit each name their cause', async () => {
    const { forge, alice, post } = await openRequest(kind)
    forge.isReadOnly = true
    expect(await post('--yes')).toMatchObject({ status: 1, stderr: expect.stringMatching(/failed: .*403/) })
    forge.request.head = 'f'.repeat(40)
    expect((await post('--yes')).stderr).toContain('This clone lacks the last commit')
    alice.git('switch', '-qc', 'other')
    expect((await post('--yes')).stderr).toMatch(/failed: .*no (pull|open merge) request.*other/i)
  })

  withClient('memory from a private remote is neither posted nor previewed without the setting', async () => {
    const { forge, alice, post } = await openRequest(kind, { memoryAt: 'notes' })
    const refused = { status: 1, stdout: '', stderr: expect.stringContaining('the memory is on the remote memory') }
    forge.visibility['acme/notes'] = 'private'
    alice.write('.baton.yaml', 'review:\n  allow_wider_audience: true\n')
    expect(await post('--yes')).toMatchObject(refused)
    alice.git('config', '--unset', 'baton.remote')
    expect(await post('--yes')).toMatchObject(refused)
    expect(forge.writes).toEqual([])

    forge.visibility['acme/notes'] = 'public'
    expect((await post()).stdout).toContain('Round each line')
    forge.visibility['acme/notes'] = 'private'
    alice.git('config', 'baton.review.allowWiderAudience', 'true')
    expect((await post('--yes')).status).toBe(0)
    expect(forge.comments).toHaveLength(1)
  })

  withClient('the job posts the same comment from a shallow checkout', async () => {
    const { forge, post, runJob } = await openRequest(kind)
    expect(await runJob()).toMatchObject({ status: 0, stderr: '' })
    expect(forge.comments[0].body).toMatch(/2 commits, 1 file[\s\S]*Round each line/)
    expect((await post('--yes')).stdout).toContain('is up to date')
  })

  withClient("the job keeps a private remote's memory out of the comment and its own log", async () => {
    const { forge, runJob, urlOf } = await openRequest(kind, { memoryAt: 'notes' })
    expect((await runJob()).stdout).toContain('Nothing was posted')
    const { status, stdout, stderr } = await runJob({ MEMORY_URL: urlOf('notes') })
    expect([status, forge.writes, /Round each/.test(stdout + stderr)]).toEqual([1, [], false])
    await runJob({ MEMORY_URL: urlOf('notes'), BATON_REVIEW_ALLOW_WIDER_AUDIENCE: 'true' })
    expect(forge.comments[0].body).toContain('Round each line')
  })
})

test.skipIf(!toolNamed('actionlint') || !toolNamed('shellcheck'))(
  'the Action and its script pass their linters',
  () => {
    const repo = sandbox().repo()
    const workflow = fs.readFileSync(join(PROJECT, 'ci/github.yml'), 'utf8').replace('your-org/baton@main', './')
    fs.copyFileSync(join(PROJECT, 'action.yml'), repo.path('action.yml'))
    const lint = (text) => repo.run(toolNamed('actionlint'), [repo.write('.github/workflows/baton.yml', text)]).stdout
    expect(lint(`${workflow}        with:\n          memory-url: x\n          allow-wider-audience: true\n`)).toBe('')
    expect(lint(`${workflow}        with:\n          memory: x\n`)).toContain('input "memory" is not defined')

    // actionlint does not look into an action's steps, so they are checked as the steps of a workflow.
    const { inputs, runs } = yamlAt('action.yml')
    const declared = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: 'string' }]))
    const jobs = { review: { 'runs-on': 'ubuntu-latest', steps: runs.steps } }
    expect(lint(JSON.stringify({ on: { workflow_call: { inputs: declared } }, jobs }))).toBe('')
    const scripts = runs.steps.map(({ run }, at) => repo.write(`step-${at}.sh`, `#!/bin/bash\n${run}`))
    expect(repo.must(toolNamed('shellcheck'), [...scripts, join(PROJECT, 'ci/review.sh')])).toBe('')
  },
)
