import fs from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { findProgram } from '../../src/util/programs.ts'
import { claudeSession } from '../support/claude-session.ts'
import { commandsIn, payloadOf } from '../support/installed-hooks.ts'
import { agentCommit, initialised, noteOn } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'
import { team } from '../support/team.ts'

/** The hook commands and the shims in the shells of other systems. BATON_TEST_TOOLS names a folder that has pwsh. */

const tool = (name) => findProgram(name, { PATH: process.env.BATON_TEST_TOOLS }) ?? findProgram(name, process.env)
const [PWSH, BUSYBOX] = [tool('pwsh'), tool('busybox')]
const FACT = 'The shop closes on Sundays'
const PLUGINS = resolve(import.meta.dirname, '../../plugins')

const hooksIn = (place, file) => JSON.parse(place.read(file)).hooks

/** What each agent runs on Windows to get the brief, with what it wraps around the command. */
const ON_WINDOWS = {
  codex: (place, file) => hooksIn(place, file ?? '.codex/hooks.json').SessionStart[0].hooks[0].commandWindows,
  'gemini-cli': (place, file, event = 'BeforeAgent') =>
    `${commandsIn(place, file ?? '.gemini/settings.json', event)}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`,
  'copilot-cli': (place) =>
    hooksIn(place, `${place.dir === place.home ? '.copilot' : '.github'}/hooks/baton.json`).sessionStart[0].powershell,
  cursor: (place) => `$input | & { $input | ${hooksIn(place, '.cursor/hooks.json').sessionStart[0].command} }`,
}

function inPowerShell(place, command) {
  const session = claudeSession(place)
  const payload = payloadOf(session, { sessionId: session.id, workspace_roots: [place.dir] })
  // Windows PowerShell 5.1 passes arguments in the legacy way.
  const script = `$PSNativeCommandArgumentPassing = 'Legacy'; ${command}`
  const env = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off', LANG: 'C.UTF-8' }
  const { status, stdout, stderr } = place
    .with(env)
    .run(PWSH, ['-NoProfile', '-NonInteractive', '-Command', script], payload)
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  return stdout
}

describe.skipIf(!PWSH)('in PowerShell', () => {
  test.each(Object.keys(ON_WINDOWS))(
    "%s's hook works from the PATH, a launcher and the user's settings",
    async (agent) => {
      const box = sandbox()
      const repo = box.repo("code/Zoë's app")
      repo.baton('init', '--agent', agent)
      repo.baton('init', '--global', '--under', '..', '--agent', agent)
      repo.baton('remember', FACT)
      const command = ON_WINDOWS[agent](repo)
      // Windows PowerShell 5.1 has no `||` or `&&`, and loses double quotes. Only a single-quoted string may hold them.
      expect(command.replace(/'[^'"]*'/, '')).not.toMatch(/\|\||&&|["']/)
      expect(inPowerShell(repo, command)).toContain(FACT)
      fs.rmSync(join(box.bin, 'git-baton'))
      expect(inPowerShell(repo, command)).toContain(FACT)
      expect(inPowerShell(repo, ON_WINDOWS[agent](repo.at(repo.home)))).toContain(FACT)
      expect(inPowerShell(box.repo('without-baton'), command)).toBe('')
      await repo.settle()
    },
  )

  test.each(['codex', 'gemini-cli'])("%s's plugin says how to install the program", (agent) => {
    const box = sandbox()
    const repo = box.repo().with({ CLAUDE_PLUGIN_ROOT: join(PLUGINS, agent) })
    fs.rmSync(join(box.bin, 'git-baton'))
    const command = ON_WINDOWS[agent](repo, join(PLUGINS, agent, 'hooks/hooks.json'), 'SessionStart')
    expect(inPowerShell(repo, command)).toContain('npm run install:global')
  })
})

const SHELLS = [
  ['dash', tool('dash')],
  ['busybox', BUSYBOX && `${BUSYBOX} sh`],
  // The `sh` of macOS is bash in this mode.
  ['bash --posix', tool('bash') && `${tool('bash')} --posix`],
].filter(([, shell]) => shell)

function runWith(shell, ...scripts) {
  for (const path of scripts) fs.writeFileSync(path, fs.readFileSync(path, 'utf8').replace('#!/bin/sh', `#!${shell}`))
}

describe.each(SHELLS)('in %s', (_, shell) => {
  const [program, ...flags] = shell.split(' ')

  test.each([
    ['the usual git hooks', undefined],
    ['the reference-transaction hook', 'pre-push'],
  ])('%s link a commit, follow an amend and share on a push', async (_, taken) => {
    const { origin, join: joinTeam } = team()
    const alice = joinTeam('Alice')
    if (taken) {
      alice.baton('uninstall')
      fs.chmodSync(alice.write(`.git/hooks/${taken}`, '#!/bin/sh\n'), 0o755)
    }
    initialised(alice, '--share')
    // Without the manifest the worker does not mend the hooks, which would undo the change of shell.
    fs.rmSync(alice.state('installed.json'))
    const hooks = fs.readdirSync(alice.path('.git/hooks')).filter((name) => !name.endsWith('.sample'))
    runWith(shell, ...hooks.map((name) => alice.path('.git/hooks', name)))
    agentCommit(alice, 'cache.js', 'use SQLite')
    await alice.settle()
    alice.git('commit', '-q', '--amend', '-m', 'Add the cache')
    await alice.settle()
    expect(noteOn(alice)).toContain('Session:')
    alice.git('push', '-q')
    await alice.settle()
    expect(origin.allObjects()).toContain('use SQLite')
  })

  test("the agents' hook commands and both launchers run, and the global one turns other folders away", async () => {
    const box = sandbox()
    const [repo, other] = [box.repo('code/my app'), box.repo('other')]
    repo.baton('init')
    repo.baton('init', '--global', '--under', '..')
    repo.baton('remember', FACT)
    fs.rmSync(join(box.bin, 'git-baton'))
    runWith(shell, repo.state('bin/git-baton'), join(repo.home, '.local/share/baton/bin/git-baton'))
    const start = (place, file) =>
      place.run(program, [...flags, '-c', ...commandsIn(repo, file, 'SessionStart')], payloadOf(claudeSession(place)))
    for (const file of ['.claude/settings.local.json', join(repo.home, '.claude/settings.json')]) {
      expect(start(repo.at('.claude'), file).stdout).toContain(FACT)
      expect(start(other, file)).toMatchObject({ status: 0, stdout: '', stderr: '' })
    }
    await repo.settle()
  })
})
