import fs from 'node:fs'
import { expect, test } from 'vitest'
import { HARNESSES } from '../../src/harness/registry.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { team } from '../support/team.ts'
import { LOCAL, snapshot } from './snapshot.ts'

const EVERY_AGENT = HARNESSES.flatMap(({ name }) => ['--agent', name])

test.each([[[]], [['--team']]])('the tool came back after being disabled: init %j leaves no byte behind', (flags) => {
  const repo = sandbox().repo()
  const settings = '\ufeff{\r\n\t// mine\r\n\t"hooks": { },\r\n\t"model": "opus",\r\n}'
  fs.chmodSync(repo.write(LOCAL, settings), 0o640)
  repo.write('dotfiles/mcp.json', Buffer.from('\ufeff{"mcpServers":{"db":{"command":"db"}}}', 'utf16le'))
  fs.symlinkSync('dotfiles/mcp.json', repo.path('.mcp.json'))
  fs.mkdirSync(repo.path('.claude/skills'))
  repo.write('.codex/config.toml', '# mine\nmodel = "o3"')
  repo.write('.git/info/exclude', '*.log')
  const before = snapshot(repo)

  repo.baton('init', ...EVERY_AGENT, '--llm', 'anthropic', ...flags)
  const installed = snapshot(repo)
  expect(installed[LOCAL]).toMatch(/^100640 \xef\xbb\xbf\{\r\n\t\/\/ mine\r\n.*git-baton hook/s)
  expect(installed[LOCAL]).not.toMatch(/[^\r]\n/)
  expect(installed['.mcp.json']).toBe('-> dotfiles/mcp.json')
  expect(Object.keys(JSON.parse(fs.readFileSync(repo.path('.mcp.json'), 'utf16le').slice(1)).mcpServers)).toEqual([
    'db',
    'baton',
  ])

  expect(repo.json('init', ...EVERY_AGENT, '--llm', 'anthropic', ...flags).changes).toEqual([])
  expect(snapshot(repo)).toEqual(installed)

  expect(repo.baton('uninstall')).toContain('memory is')
  expect(snapshot(repo)).toEqual(before)
  repo.baton('doctor', '--fix')
  expect(snapshot(repo)).toEqual(before)
})

test('the tool came back after being disabled: a hook that outlives uninstall does nothing', async () => {
  const { origin, join } = team()
  const repo = join('Alice', { share: false })
  repo.baton('init', '--share')
  const hooks = fs.readdirSync(repo.path('.git/hooks')).map((name) => [name, repo.read(`.git/hooks/${name}`)])
  repo.baton('remember', 'Deploys are on Fridays')
  repo.baton('uninstall')
  const tip = repo.tip()
  const session = claudeSession(repo).prompt('Add a cache').reply('Added.')
  expect(session.start()).toBe('')
  for (const [name, text] of hooks) fs.chmodSync(repo.write(`.git/hooks/${name}`, text), 0o755)
  session.edit('cache.js').commit('Add a cache')
  repo.git('push', '-q')
  await session.end()
  expect(repo.tip()).toBe(tip)
  expect(origin.git('branch', '--format=%(refname)')).toBe('refs/heads/main')

  repo.baton('init')
  expect(claudeSession(repo).start()).toContain('Fridays')
  await repo.settle()
})
