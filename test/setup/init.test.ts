import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commandsIn } from '../support/installed-hooks.ts'
import { agentCommit, initialised } from '../support/linked.ts'
import { sandbox } from '../support/sandbox.ts'
import { reachable, team } from '../support/team.ts'
import { LOCAL, SKILL, snapshot } from './snapshot.ts'

const TEAM = '.claude/settings.json'
const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PostToolUse', 'Stop', 'PreCompact', 'SessionEnd']
const group = (...commands) => ({ hooks: commands.map((command) => ({ type: 'command', command })) })

test('from a subdirectory of a repository with no commits and no user, it says what it did and git sees nothing', () => {
  const repo = sandbox().repo('app', { empty: true })
  fs.rmSync(join(repo.home, '.gitconfig'))
  fs.mkdirSync(repo.path('src'))
  const printed = repo.at('src').baton('init')
  for (const path of [LOCAL, SKILL, '.mcp.json', '.git/info/exclude']) expect(printed).toContain(path)
  expect(repo.git('status', '--porcelain')).toBe('')
  expect(Object.keys(JSON.parse(repo.read(LOCAL)).hooks)).toEqual(EVENTS)
  expect(JSON.parse(repo.read(LOCAL)).enabledMcpjsonServers).toEqual(['baton'])
  expect(JSON.parse(repo.read('.mcp.json'))).toEqual({ mcpServers: { baton: { command: 'git-baton', args: ['mcp'] } } })
  expect(repo.baton('init')).toContain('Nothing changed')
})

test('a tracked file is changed only by --team, whose hooks are the same commands', () => {
  const repo = sandbox().repo()
  repo.commit('Add a server', { '.mcp.json': '{"mcpServers":{}}\n' })
  expect(repo.baton('init')).toMatch(/\.mcp\.json is tracked.*--team/)
  expect(repo.git('status', '--porcelain')).toBe('')
  repo.baton('init', '--team')
  const status = repo.git('status', '--porcelain', '-uall')
  for (const line of [' M .mcp.json', `?? ${TEAM}`, `?? ${SKILL}`]) expect(status).toContain(line)
  expect(status).not.toContain(LOCAL)
  const hooks = ['session-start', 'prompt', 'file', 'stop', 'pre-compact', 'session-end'].map((event) => [
    expect.stringMatching(`^git-baton hook claude-code ${event} --project `),
  ])
  const [team, local] = [TEAM, LOCAL].map((file) => EVENTS.map((event) => commandsIn(repo, file, event)))
  expect(local).toEqual(hooks)
  expect(team).toEqual(local)
  expect(repo.read(TEAM)).not.toContain(repo.dir)
  expect(repo.json('init').changes).toEqual([])
})

test('a hook falls back on the launcher, and is silent for a teammate who has no Baton', () => {
  const box = sandbox()
  const repo = box.repo("it's an app")
  repo.baton('init')
  fs.rmSync(join(box.bin, 'git-baton'))
  const [command] = commandsIn(repo, LOCAL, 'Stop')
  const version = command.replaceAll('hook claude-code stop', '--version')
  expect(repo.at('.claude').must('sh', ['-c', version])).toBe(repo.baton('--version'))
  expect(repo.baton('init')).toContain('not on the PATH')
  expect(repo.git('baton', '--version')).toBe(repo.baton('--version').trim())
  fs.rmSync(repo.state(), { recursive: true })
  expect(repo.run('sh', ['-c', command])).toMatchObject({ status: 0, stdout: '', stderr: '' })
})

test("an older Baton's hooks are replaced, and the user's stay", () => {
  const repo = sandbox().repo()
  const hooks = { Stop: [group('baton hook claude-code stop'), group('lint', 'git-baton hook claude-code stop')] }
  repo.write(LOCAL, JSON.stringify({ hooks }, null, 4))
  repo.baton('init')
  expect(commandsIn(repo, LOCAL, 'Stop')).toEqual([expect.stringContaining('|| true'), 'lint'])
  repo.baton('uninstall')
  expect(repo.read(LOCAL)).toBe(JSON.stringify({ hooks: { Stop: [group('lint')] } }, null, 4))
})

test('uninstall keeps what the user changed since, also after the repository has moved', () => {
  const box = sandbox()
  const repo = box.repo()
  repo.write(LOCAL, '{\n  "model": "opus"\n}\n')
  repo.baton('init')
  repo.write(LOCAL, repo.read(LOCAL).replace('opus', 'haiku'))
  repo.write(SKILL, `${repo.read(SKILL)}Answer in French.\n`)
  fs.appendFileSync(repo.path('.git/info/exclude'), '*.log\n')
  expect(repo.baton('init')).toContain('has your edits')
  fs.renameSync(repo.dir, join(box.root, 'moved'))
  const moved = repo.at('../moved')
  moved.baton('uninstall')
  expect(moved.read(LOCAL)).toBe('{\n  "model": "haiku"\n}\n')
  expect(moved.read(SKILL)).toContain('French')
  expect(moved.exists('.mcp.json')).toBe(false)
  expect(moved.read('.git/info/exclude')).toMatch(/^(#(?!.*baton).*\n)*\*\.log\n$/)
})

test("uninstall names the workflows' files that it leaves", () => {
  const repo = sandbox().repo()
  expect(repo.baton('uninstall')).not.toContain('.baton/work')
  const { recordFolder } = repo.json('flow', 'start', 'Add gift cards', '--scope', 'task')
  expect(repo.baton('uninstall')).toContain('stay in .baton/work/')
  expect(repo.exists(recordFolder)).toBe(true)
})

test('the command that uninstall gives for deleting the memory leaves no ref that holds it', async () => {
  const alice = initialised(team().join('Alice'))
  await agentCommit(alice, 'cache.js', 'use SQLite')
  await alice.settle()
  alice.baton('sync')
  await alice.settle()
  const [command] = alice.baton('uninstall').match(/git for-each-ref.*/)
  expect(alice.git('for-each-ref')).toMatch(/refs\/notes\/baton.*origin\/baton\/memory/s)
  expect(reachable(alice)).toContain('use SQLite')
  alice.must('sh', ['-c', command])
  expect(reachable(alice)).not.toContain('use SQLite')
  expect(alice.git('for-each-ref', '--format=%(refname)')).toMatch(/heads\/main.*origin\/main/s)
})

test("in a teammate's clone it undoes their init, or with none takes Baton out of the committed files", () => {
  const box = sandbox()
  const repo = box.repo()
  const original = '{\n  "model": "opus"\n}\n'
  repo.commit('Add settings', { [TEAM]: original })
  repo.baton('init', '--team')
  repo.git('add', '-A')
  repo.commit('Add Baton')

  const bob = box.clone(repo, 'bob')
  const before = snapshot(bob)
  bob.baton('init')
  expect(bob.baton('uninstall')).toContain('uninstall --team')
  bob.baton('uninstall')
  expect(snapshot(bob)).toEqual(before)

  const carol = box.clone(repo, 'carol')
  carol.baton('uninstall')
  expect(carol.read(TEAM)).toBe(original)
  expect([carol.exists('.mcp.json'), carol.exists('.claude/skills')]).toEqual([false, false])
})

test('from a linked worktree it sets up that one and the main one, and undoes both', () => {
  const repo = sandbox().repo()
  repo.git('worktree', 'add', '-q', '../linked')
  const linked = repo.at('../linked')
  const before = [snapshot(repo), snapshot(linked)]
  linked.baton('init')
  for (const place of [repo, linked]) {
    expect(place.exists(LOCAL)).toBe(true)
    expect(place.git('status', '--porcelain')).toBe('')
  }
  repo.baton('uninstall')
  expect([snapshot(repo), snapshot(linked)]).toEqual(before)
})

test("a file that does not parse, and the user's own /recover, are named and left alone", () => {
  const repo = sandbox().repo()
  repo.write(LOCAL, '{\n  "model" "opus"\n}')
  repo.write(SKILL, 'Restore the database.\n')
  const before = snapshot(repo)
  const { status, stdout } = repo.tryBaton('init')
  expect(status).toBe(1)
  expect(stdout).toContain(`${LOCAL} is not valid JSON (line 2: colon expected)`)
  expect(stdout).toContain(`${SKILL} is not Baton's`)
  expect(repo.exists('.mcp.json')).toBe(true)
  repo.baton('uninstall')
  expect(snapshot(repo)).toEqual(before)
})

test('--llm is stored; a wrong agent, a wrong model or no repository changes nothing', () => {
  const box = sandbox()
  const repo = box.repo()
  expect(repo.tryBaton('init', '--agent', 'vim')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('claude-code'),
  })
  expect(repo.tryBaton('init', '--llm', 'gpt')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('anthropic'),
  })
  expect(box.folder('plain').tryBaton('init').stderr).toContain('not in a git repository')
  expect(repo.exists('.claude')).toBe(false)
  repo.baton('init', '--llm', 'codex')
  expect(repo.git('config', 'baton.llm.compaction.llm')).toBe('codex')
})
