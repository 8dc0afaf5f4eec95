import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { repeatsAnother } from '../../src/hooks/agent/second-copy.ts'
import { LOCAL } from '../setup/snapshot.ts'
import { claudeSession } from '../support/claude-session.ts'
import { commandsIn, fire, releasedHooks, sessionThrough } from '../support/installed-hooks.ts'
import { sandbox } from '../support/sandbox.ts'

const PLUGIN = join(import.meta.dirname, '../../plugins/claude-code/hooks/hooks.json')
const TEAM = '.claude/settings.json'

test.each([
  ['a', 'acts'],
  ['a b', 'repeats'],
  ['a b c', 'repeats'],
  ['a a', 'acts'],
  ['a b b', 'acts'],
  ['a b b a', 'repeats'],
  ['a a b b', 'repeats'],
  ['a wait b', 'acts'],
  ['a b wait b a', 'repeats'],
])('the last call of "%s" %s', (calls, expected) => {
  const rounds = calls.split(' wait ')
  const arrivals = rounds.flatMap((round, at) => round.split(' ').map((origin) => ({ origin, time: at * 60_000 })))
  expect(repeatsAnother(arrivals) ? 'repeats' : 'acts').toBe(expected)
})

test("the user's, the plugin's, the clone's and the release's copies of a hook act once between them", async () => {
  const repo = sandbox().repo('code/app')
  repo.commit('Add the hooks', { [TEAM]: releasedHooks('claude-code') })
  repo.baton('init', '--global', '--under', '..')
  repo.baton('init', '--agent', 'claude-code')
  repo.baton('remember', 'The shop closes on Sundays')
  const files = [join(repo.home, TEAM), PLUGIN, LOCAL, TEAM]
  expect((await sessionThrough(repo, files)).match(/closes on Sundays/g)).toHaveLength(1)
  const lifecycle = repo.events().flatMap(({ type }) => (/^session\.(started|ended)/.test(type) ? type : []))
  expect(lifecycle).toEqual(['session.started', 'session.ended'])

  // The same event again is no copy, and neither is one whose other hook has been removed.
  const session = claudeSession(repo)
  const starts = files.flatMap((file) => commandsIn(repo, file, 'SessionStart'))
  for (const commands of [starts, starts, starts.slice(0, 1), starts.slice(0, 1)]) {
    expect((await fire(session, commands, { source: 'compact' })).filter(Boolean)).toHaveLength(1)
  }
  await repo.settle()
})

test("the release's hooks only warn; doctor --fix rewords Claude Code's in place, and leaves Codex's commands", () => {
  const repo = sandbox().repo()
  repo.baton('init', '--agent', 'claude-code', '--agent', 'codex')
  const files = [LOCAL, '.codex/hooks.json']
  const current = files.map((file) => JSON.parse(repo.read(file)).hooks)
  repo.write(LOCAL, releasedHooks('claude-code'))
  repo.write(files[1], releasedHooks('codex'))
  const approved = commandsIn(repo, files[1], 'Stop')
  expect(repo.tryBaton('doctor')).toMatchObject({ status: 0, stdout: expect.stringContaining('out of date') })
  repo.baton('doctor', '--fix')
  expect(files.map((file) => JSON.parse(repo.read(file)).hooks)).toEqual(current)
  expect(commandsIn(repo, files[1], 'Stop')).toEqual(approved)
})

test('with no git-baton on the PATH, a hook finds the launcher from a submodule and from a nested repository', async () => {
  const box = sandbox()
  const repo = box.repo("it's an app")
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', box.repo('library').dir, 'vendor/library')
  box.repo("it's an app/nested")
  repo.write('vendor/library/src/index.js', '')
  repo.baton('init', '--agent', 'claude-code', '--agent', 'cursor')
  repo.baton('remember', 'The shop closes on Sundays')
  fs.rmSync(join(box.bin, 'git-baton'))
  const [{ command: throughGit }] = JSON.parse(repo.read('.cursor/hooks.json')).hooks.sessionStart
  for (const folder of ['vendor/library/src', 'nested', 'vendor']) {
    const session = claudeSession(repo.at(folder, { CLAUDE_PROJECT_DIR: repo.dir }))
    const commands = [...commandsIn(repo, LOCAL, 'SessionStart'), throughGit]
    const printed = await fire(session, commands, { workspace_roots: [repo.dir] })
    expect(printed).toEqual(commands.map(() => expect.stringContaining('closes on Sundays')))
  }
  await repo.settle()
})

test("a hooks file that is wholly Baton's is no problem when it only lacks the file hook", () => {
  const repo = sandbox().repo()
  repo.baton('init', '--agent', 'copilot-cli')
  const { postToolUse, ...hooks } = JSON.parse(repo.read('.github/hooks/baton.json')).hooks
  repo.write('.github/hooks/baton.json', JSON.stringify({ version: 1, hooks }))
  const manifest = JSON.parse(repo.read(repo.state('installed.json')))
  repo.write(repo.state('installed.json'), JSON.stringify({ ...manifest, files: {} }))
  expect(repo.tryBaton('doctor')).toMatchObject({ status: 0, stdout: expect.stringMatching(/warning.*out of date/) })
})
