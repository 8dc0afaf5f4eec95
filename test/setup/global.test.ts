import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { HARNESSES } from '../../src/harness/registry.ts'
import { terminal } from '../commands/terminal.ts'
import { claudeSession } from '../support/claude-session.ts'
import { commandsIn, fire, sessionThrough } from '../support/installed-hooks.ts'
import { noteOn } from '../support/linked.ts'
import { CLI, sandbox } from '../support/sandbox.ts'
import { LOCAL, snapshot } from './snapshot.ts'

const EVERY_AGENT = HARNESSES.flatMap(({ name }) => ['--agent', name])

function setUp() {
  const box = sandbox()
  const code = box.folder("Alice's code")
  const home = code.at(code.home)
  home.baton('init', '--global', '--under', code.dir)
  const repo = (name) => box.repo(`Alice's code/${name}`)
  return { box, home, code, repo, hooks: [home.path('.claude/settings.json')] }
}

function toolsOffered(place, ...flags) {
  const clientInfo = { name: 'test', version: '1' }
  const requests = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { id: 2, method: 'tools/list' },
  ]
  const input = requests.map((request) => `${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`).join('')
  return JSON.parse(
    place
      .must(process.execPath, [CLI, 'mcp', ...flags], input)
      .trim()
      .split('\n')[1],
  ).result.tools
}

test('a new clone is adopted at its first session: git hooks, no file in the work tree, nothing shared', async () => {
  const { box, hooks } = setUp()
  const origin = box.bare()
  box.repo('seed').git('push', '-q', origin.dir, 'main')
  const app = box.clone(origin, "Alice's code/app", { person: 'Alice' })
  await sessionThrough(app, hooks)
  expect(app.git('status', '--porcelain', '--ignored')).toBe('')
  expect(app.tryBaton('doctor')).toMatchObject({ status: 0, stdout: expect.stringMatching(/seen firing.*ok +git /s) })
  expect(toolsOffered(app, '--global').map(({ name }) => name)).toContain('decide')

  claudeSession(app).prompt('Add the tax rules').edit('tax.js').commit('Add tax')
  app.git('push', '-q')
  await app.settle()
  expect(noteOn(app)).toContain('Session:')
  expect(origin.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main')

  app.git('worktree', 'add', '-q', join(box.root, 'elsewhere'))
  expect(await sessionThrough(app.at(join(box.root, 'elsewhere')), hooks)).toContain('Add the tax rules')

  app.baton('init', '--share')
  expect(app.git('status', '--porcelain', '--ignored')).toBe('')
  expect(app.git('config', 'baton.remote')).toBe('origin')
})

test("a project's own hooks folder is not written to, and its hooks still run", async () => {
  const { repo, hooks } = setUp()
  const app = repo('app')
  fs.chmodSync(app.write('.githooks/pre-commit', '#!/bin/sh\necho ran >.git/guard\n'), 0o755)
  app.git('add', '-A')
  app.commit('Add a guard')
  app.git('config', 'core.hooksPath', '.githooks')
  await sessionThrough(app, hooks)
  expect(app.git('status', '--porcelain', '--ignored')).toBe('')
  claudeSession(app).prompt('Add the tax rules').edit('tax.js').commit('Add tax')
  await app.settle()
  expect([app.read('.git/guard'), noteOn(app)]).toEqual(['ran\n', expect.stringContaining('Session:')])
})

test('outside the named folders nothing is said or stored, and Baton is not even started', async () => {
  const { box, home, hooks } = setUp()
  const other = box.repo("Alice's code-2")
  const before = snapshot(home)
  const session = claudeSession(other)
  // What Node itself decides, as for an agent that runs its hooks elsewhere.
  for (const input of ['not JSON', JSON.stringify({ session_id: session.id, cwd: other.dir })]) {
    for (const origin of ['--global', '--plugin']) {
      const words = [CLI, 'hook', 'claude-code', 'session-start', origin]
      expect(other.run(process.execPath, words, input)).toMatchObject({ stdout: '', stderr: '' })
      other.with({ BATON_DISABLE: '1' }).run(process.execPath, words, input)
    }
  }
  expect(toolsOffered(other, '--global')).toEqual([])

  fs.rmSync(join(box.bin, 'git-baton'))
  fs.writeFileSync(join(box.bin, 'git-baton'), '#!/bin/sh\necho started\n', { mode: 0o755 })
  const start = commandsIn(other, hooks[0], 'SessionStart')
  expect(await fire(session, start)).toEqual([''])
  expect(await fire(claudeSession(box.repo("Alice's code/app")), start)).toEqual(['started\n'])
  expect(fs.existsSync(other.state())).toBe(false)
  expect(snapshot(home)).toEqual(before)
})

test('uninstall opts one repository out and leaves its committed files; init opts it in', async () => {
  const { repo, hooks } = setUp()
  const app = repo('app')
  app.commit('Add the server', { '.mcp.json': '{"mcpServers":{"baton":{"command":"git-baton","args":["mcp"]}}}' })
  expect(app.baton('uninstall')).toContain('pass over this clone')
  await sessionThrough(app, hooks)
  expect([app.tip(), app.git('status', '--porcelain'), toolsOffered(app, '--global')]).toEqual([undefined, '', []])
  app.baton('init')
  await sessionThrough(app, hooks, 'I decided to use Redis because it expires keys.')
  expect(app.baton('recover')).toContain('Redis')
  expect(app.exists(LOCAL)).toBe(false)
})

test('list and search span the repositories, and a dropped folder gets its git hooks taken out', async () => {
  const { box, home, repo, hooks } = setUp()
  const [shop, work] = [repo('team/shop'), box.repo('work/billing')]
  const before = snapshot(work)
  home.baton('init', '--global', `--under=${work.path('..')}`)
  await sessionThrough(shop, hooks)
  await sessionThrough(work, hooks, 'I decided to use Postgres because SQLite locks the whole file.')
  const repositories = (...words) => home.json(...words, '--global').map(({ repository }) => repository)
  expect(repositories('list')).toEqual([work.dir, shop.dir])
  expect(repositories('list', '--limit', '1')).toEqual([work.dir])
  expect(repositories('search', 'SQLite').sort()).toEqual([shop.dir, work.dir])
  expect(home.tryBaton('search', 'SQLite', '--global', '--limit', '1').stderr).toContain('There are more')
  expect(home.baton('search', 'Postgres', '--global')).toContain(`In ${work.dir}:`)

  shop.write('.baton.yaml', 'brief:\n  budget: lots\n')
  expect(home.tryBaton('list', '--global')).toMatchObject({
    stdout: expect.stringContaining('billing'),
    stderr: expect.stringMatching(/Skipped .*shop.*brief\.budget/),
  })

  home.baton('uninstall', '--global', '--under', work.path('..'))
  expect(snapshot(work)).toEqual(before)
  expect(await sessionThrough(work, hooks)).toBe('')
  expect(work.stored('sessions')).toHaveLength(1)
})

test('uninstall --global leaves an empty home, and an adopted clone, as they were', async () => {
  const box = sandbox()
  const app = box.repo('code/app')
  const home = app.at(app.home)
  const before = [snapshot(home), snapshot(app)]
  app.baton('init', '--global', '--under', '..', ...EVERY_AGENT)
  expect(app.exists('.git/hooks/post-commit')).toBe(true)
  expect(fs.statSync(home.path('.claude.json')).mode & 0o777).toBe(0o600)
  expect(home.json('init', '--global').changes).toEqual([])
  app.baton('remember', 'Prices are in cents')
  await app.settle()
  home.baton('uninstall', '--global')
  expect([snapshot(home), snapshot(app)]).toEqual(before)
  expect(app.baton('brief')).toContain('Prices are in cents')
  expect(home.baton('uninstall', '--global')).toContain('no global set-up')
})

const SETTINGS = {
  '.claude/settings.json':
    '\ufeff{\r\n\t// mine\r\n\t"model": "OLD",\r\n\t"permissions": {"allow": ["Read"]},\r\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}\r\n}',
  '.claude.json': '{\n  "theme": "OLD",\n  "mcpServers": {},\n  "projects": {}\n}',
  '.codex/config.toml': '# mine\nmodel = "OLD"\n\n[mcp_servers.docs]\ncommand = "docs"\n',
  '.gemini/settings.json': '{"ui":{"theme":"OLD"}}\n',
  '.config/opencode/opencode.json': '{\n    "$schema": "https://opencode.ai/config.json",\n    "model": "OLD",\n}\n',
  'dotfiles/cursor.json': '{ "version": 1, "hooks": { "stop": [{ "command": "OLD" }] } }\n',
  '.agents/skills/mine/SKILL.md': 'OLD\n',
  '.config/baton/rules.jsonl': '',
}

test.each([
  ['as they were', () => {}],
  [
    "with the user's edits in between",
    (home) => {
      for (const path of Object.keys(SETTINGS)) home.write(path, home.read(path).replace('OLD', 'NEW'))
      fs.appendFileSync(home.path('.codex/config.toml'), '\n[projects."/app"]\ntrust_level = "trusted"\n')
      home.write('.local/share/other-program/data', 'theirs')
      home.write('.claude/skills/later/SKILL.md', 'mine')
    },
  ],
])('uninstall --global leaves existing settings byte for byte %s', (_, edit) => {
  const box = sandbox()
  const [home, untouched] = ['Alice', 'Bob'].map((person) => {
    const place = box.folder(`home-${person.toLowerCase()}`, person)
    for (const [path, text] of Object.entries({ ...SETTINGS, '.gitconfig': '' })) place.write(path, text)
    fs.chmodSync(place.path('.claude.json'), 0o640)
    fs.mkdirSync(place.path('.cursor'))
    fs.mkdirSync(place.path('.kiro/hooks'), { recursive: true })
    fs.symlinkSync('../dotfiles/cursor.json', place.path('.cursor/hooks.json'))
    return place
  })
  home.baton('init', '--global', '--under', '~', ...EVERY_AGENT)
  for (const path of Object.keys(SETTINGS).slice(0, 6)) expect(home.read(path)).toContain('git-baton')
  for (const place of [home, untouched]) edit(place)
  home.baton('init', '--global')
  home.baton('uninstall', '--global')
  expect(snapshot(home)).toEqual(snapshot(untouched))
})

test('a file with no final line end gets none, and an empty one stays, when the entries are taken out one by one', () => {
  const home = sandbox().folder('home-alice')
  home.write('.codex/config.toml', 'model = "OLD"')
  home.write('.codex/hooks.json', '')
  home.baton('init', '--global', '--under', '.', '--agent', 'codex')
  home.write('.codex/config.toml', home.read('.codex/config.toml').replace('OLD', 'NEW'))
  home.write('.codex/hooks.json', home.read('.codex/hooks.json').replace('15', '30'))
  home.baton('uninstall', '--global')
  expect([home.read('.codex/config.toml'), home.read('.codex/hooks.json')]).toEqual(['model = "NEW"', ''])
})

test("an agent's folder that a variable moved is set up there, and restored when the variable is gone", () => {
  const home = sandbox().folder('home-alice')
  home.write('work-claude/settings.json', '{ "model": "opus" }\n')
  home.with({ CLAUDE_CONFIG_DIR: home.path('work-claude') }).baton('init', '--global', '--under', '.')
  expect([home.exists('.claude'), home.exists('work-claude/.claude.json')]).toEqual([false, true])
  home.write('work-claude/settings.json', home.read('work-claude/settings.json').replace('opus', 'haiku'))
  home.baton('uninstall', '--global')
  expect(fs.readdirSync(home.path('work-claude'))).toEqual(['settings.json'])
  expect(home.read('work-claude/settings.json')).toBe('{ "model": "haiku" }\n')
})

test('doctor --fix puts back global hooks that were lost', () => {
  const { home, repo, hooks } = setUp()
  const [app, settings] = [repo('app'), home.read(hooks[0])]
  home.write(hooks[0], '{}\n')
  expect(app.tryBaton('doctor')).toMatchObject({ status: 1, stdout: expect.stringContaining('global hooks are gone') })
  app.baton('doctor', '--fix')
  expect(home.read(hooks[0])).toBe(settings)
})

test('the folder is asked for and never guessed, and a wrong one changes nothing', async () => {
  const app = sandbox().repo('code/app')
  const home = app.at(app.home)
  const before = snapshot(home)
  for (const [words, cause] of [
    [['--global', '--yes'], '--under ~/code'],
    [['--global', '--under', 'nowhere'], 'nowhere does not exist'],
    [['--global', '--under', 'README.md'], 'is not a folder'],
    [['--global', '--under', '..', '--share'], 'for one clone'],
    [['--under', '..'], 'goes with --global'],
  ]) {
    expect(app.tryBaton('init', ...words)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) })
  }
  expect(snapshot(home)).toEqual(before)

  const screen = terminal(app, 'baton init --global')
  await screen.shows(/Which folder/)
  screen.type('\r')
  await screen.done
  expect(home.json('init', '--global').folders).toEqual([app.path('..')])
})

test("outside the named folders an agent's skills neither recover nor record", () => {
  const { box, repo } = setUp()
  for (const [place, isCovered] of [
    [box.repo('elsewhere'), false],
    [repo('app'), true],
  ]) {
    claudeSession(place).prompt('Add a cache').edit('cache.js').reply('Added.')
    const { shell } = claudeSession(place)
    expect(shell.baton('slash', 'recover').includes('Add a cache')).toBe(isCovered)
    expect(shell.tryBaton('decide', 'Use SQLite', '--why', 'no server').status).toBe(isCovered ? 0 : 1)
    expect(place.tip() !== undefined).toBe(isCovered)
  }
})
