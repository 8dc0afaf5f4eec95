import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { DIALECTS } from '../harness/dialects.ts'
import { simulate } from '../harness/simulate.ts'
import { snapshot } from '../setup/snapshot.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sessionThrough } from '../support/installed-hooks.ts'
import { change, noteOn } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'
import { BRANCH, script, team } from '../support/team.ts'
import { installRelease } from './installation.ts'
import { cacheSession } from './story.ts'

const CLAUDE_HOOKS = '.claude/settings.local.json'

/** Every command in a hooks file that calls Baton, however the agent lays the file out. */
function batonCommandsIn(value) {
  if (typeof value === 'string') return value.startsWith('git-baton hook ') ? [value] : []
  return Object.values(value ?? {}).flatMap(batonCommandsIn)
}

/** Makes a simulated session fire the commands that are in the agent's files, and only those. */
function throughInstalledHooks(place, agent) {
  const folder = dirname(DIALECTS[agent].hooksIn)
  const files = fs.readdirSync(place.path(folder)).filter((name) => name.endsWith('.json'))
  const commands = files.flatMap((name) => batonCommandsIn(JSON.parse(place.read(join(folder, name)))))
  const withEnvironment = (env) => ({
    __proto__: place.with(env),
    hook(_, event, payload) {
      const command = commands.find((line) => line.startsWith(`git-baton hook ${agent} ${event} `))
      return command ? this.must('sh', ['-c', command], JSON.stringify(payload)) : ''
    },
  })
  return { __proto__: place, with: withEnvironment }
}

// OpenCode has a plugin in place of commands, which makes the same calls as `simulate`.
test.each(Object.keys(DIALECTS))(
  'the hooks that the release wrote for %s brief and capture after an upgrade',
  async (agent) => {
    const box = sandbox()
    const installation = installRelease(box)
    const repo = installation.usedIn(box.repo())
    repo.baton('init', '--agent', agent)
    repo.baton('remember', 'Prices are integer cents')
    installation.upgrade()

    const session = simulate(agent, agent === 'opencode' ? repo : throughInstalledHooks(repo, agent))
    expect(session.start()).toEqual([expect.stringContaining('Prices are integer cents')])
    session.work({ reply: 'We will use SQLite because it needs no server.' })
    await session.end()
    expect(repo.json('list')).toMatchObject([{ id: session.id, agent, status: 'distilled' }])
    expect(fs.existsSync(repo.state('problems.jsonl'))).toBe(false)
  },
)

test('an upgraded clone goes on capturing, linking and sharing, before and after it is set up again', async () => {
  const { box, origin, join: joinTeam } = team()
  const installation = installRelease(box)
  const alice = installation.usedIn(joinTeam('Alice', { share: false }))
  script(alice, '.git/hooks/post-commit', 'echo ran >> ../own-hook.log')
  alice.write('.git/info/exclude', `${CLAUDE_HOOKS}\n`)
  alice.write(CLAUDE_HOOKS, '{\n\t"model": "small"\n}\n')
  const settings = () => Object.entries(snapshot(alice)).filter(([path]) => path.startsWith('.'))
  const untouched = settings()
  alice.baton('init', '--agent', 'claude-code', '--agent', 'codex', '--share', '--yes')
  await cacheSession(alice)
  alice.baton('search', 'SQLite')

  const secret = claudeSession(alice).prompt('Plan the surprise party').reply('It is on Friday.')
  alice.baton('private', secret.id)
  const running = claudeSession(alice)
  running.start()
  change(running, 'src/tax.js', 'round half up').hook('pre-compact', { trigger: 'auto' })
  await alice.settle()
  installation.upgrade()

  change(running, 'src/queue.js', 'keep the queue in files').commit('Add tax and a queue')
  await running.end()
  await secret.end()
  expect(alice.baton('show', running.id)).toMatch(/round half up[\s\S]*keep the queue in files/)
  expect(alice.baton('search', 'SQLite')).toContain('Redis')

  const keepsWorking = async (file, decision) => {
    expect(await sessionThrough(alice, [CLAUDE_HOOKS])).toContain('price')
    const session = change(claudeSession(alice), file, decision)
    session.commit(`Work on ${file}`)
    await session.end()
    alice.git('commit', '--amend', '-qm', `Finish ${file}`)
    await alice.settle()
    alice.git('push', '-q')
    await alice.settle()
    expect(noteOn(alice)).toContain(decision)
    expect(origin.git('grep', '-l', decision, BRANCH)).toContain('sessions/')
    expect(alice.json('doctor').healthy).toBe(true)
  }
  await keepsWorking('src/log.js', 'write logs to files')
  alice.baton('init', '--yes', '--agent', 'claude-code', '--agent', 'codex')
  await keepsWorking('src/mail.js', 'send mail directly')

  expect(alice.read('../own-hook.log')).toBe('ran\n'.repeat(6))
  expect(alice.allObjects()).not.toContain('surprise party')
  alice.baton('uninstall')
  expect(settings()).toEqual(untouched)
})

test('a job that the release queued is done after the upgrade, and its launcher starts the new build', async () => {
  const box = sandbox()
  for (const name of ['baton', 'git-baton']) fs.rmSync(join(box.bin, name))
  const installation = installRelease(box)
  const plain = box.repo()
  const repo = installation.usedIn(plain).with({ PATH: plain.env.PATH })
  repo.baton('init', '--agent', 'claude-code')
  // While the lock names a live process, the release queues the capture and starts no worker.
  const lock = repo.write(repo.state('worker.lock'), String(process.pid))
  const session = claudeSession(repo)
    .prompt('Choose a mail service')
    .reply('We will use Postfix because it is installed.')
  session.hook('session-end', { reason: 'other' })
  expect(repo.stored('sessions')).toEqual([])
  expect(fs.readdirSync(repo.state('queue'))).not.toEqual([])
  installation.upgrade()
  fs.rmSync(lock)

  await sessionThrough(repo, [CLAUDE_HOOKS])
  expect(repo.stored('sessions')).toHaveLength(2)
  expect(repo.events().filter(({ type }) => type === 'session.ended')).toHaveLength(2)
  expect(repo.git('baton', 'search', 'Postfix')).toContain('We will use Postfix')
})
