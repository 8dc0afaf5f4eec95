import { expect, test } from 'vitest'
import { COMMANDS } from '../../src/commands/catalog/index.ts'
import { parseArguments } from '../../src/commands/shell/arguments.ts'
import { GROUPS } from '../../src/commands/shell/command.ts'
import { commandHelp } from '../../src/commands/shell/help.ts'
import { claudeSession } from '../support/claude-session.ts'
import { plant } from '../support/plant.ts'
import { sandbox } from '../support/sandbox.ts'
import { shownBy, terminal } from './terminal.ts'

const BOLD = '\x1b[1m'
const SHORT = { rows: 10 }

test('the help lists every public command under its job', () => {
  const place = sandbox().folder('empty')
  const help = place.baton('--help')
  const listed = (group) =>
    help
      .split(`\n${group}\n`)[1]
      .split('\n\n')[0]
      .match(/(?<=^ {2})\S+( \S+)?/gm)
  for (const group of GROUPS) {
    expect(listed(group)).toEqual(COMMANDS.filter((command) => command.group === group).map(({ name }) => name))
  }
  expect(place.baton('help')).toBe(help)
  expect(place.baton('help', 'flow', 'jump')).toBe(place.baton('flow', 'jump', '-h'))
})

test("each command's help has an example, which its parser accepts", () => {
  for (const command of COMMANDS) {
    expect(commandHelp(command, COMMANDS)).toContain(`Example\n  ${command.example}`)
    expect(command.example).not.toMatch(/<\w+>/)
    const [, typed] = command.example.split(' > ')[0].split(`baton ${command.name}`)
    const words = (typed.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''))
    expect(() => parseArguments(command, words), command.example).not.toThrow()
  }
})

test.each([
  ['remmeber this', 'There is no command "remmeber".\nDid you mean remember?'],
  ['approve', 'There is no command "approve".\nDid you mean flow approve?'],
  ['flow aprove', 'There is no command "flow aprove".\nDid you mean flow approve?'],
  ['flow xylophone', 'There is no command "flow xylophone".\nSee: baton flow --help'],
  ['share', 'There is no command "share".\nTo share the memory: baton init --share'],
  ['push', 'There is no command "push".\nTo exchange the memory with the remote: baton sync'],
  ['run claude', 'There is no agent named "claude".\nDid you mean claude-code?'],
  ['init --agent notepad', 'There is no agent named "notepad".\nThe agents are: claude-code, codex'],
  ['--hepl', 'There is no option --hepl.\nDid you mean --help?'],
  ['list --limt 3', 'list has no option --limt.\nDid you mean --limit?'],
  ['link HEAD', 'link needs <commit> <session>.\nFor example: baton link'],
  ['list --limit', 'list needs a value for --limit.'],
  ['list everything', 'list does not take `everything`.'],
])('baton %s says what was meant or is missing', (line, message) => {
  const place = sandbox().folder('empty')
  expect(place.tryBaton(...line.split(' '))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(`baton: ${message}`),
  })
})

test('baton alone says where you are and what to do next', async () => {
  const box = sandbox()
  expect(box.folder('empty').baton()).toMatch(/empty is not in a git repository[\s\S]*`git init`/)
  const repo = box.repo()
  expect(repo.baton()).toMatch(/Repository +\S+app\n[\s\S]*`baton init`/)
  repo.baton('init')
  expect(repo.baton()).toContain('Start a new session')
  const session = claudeSession(repo)
  session.start()
  await session.prompt('Add the tax rules').edit('tax.js').reply('Done.').end()
  expect(repo.baton()).toMatch(/1 stored[\s\S]*Add the tax rules[\s\S]*`baton recover`/)
  repo.baton('uninstall')
  expect(repo.baton()).toContain('uninstalled here, so nothing is captured')
})

test('Enter at the question of init chooses no model', async () => {
  const repo = sandbox().repo()
  const screen = terminal(repo, 'baton init')
  await screen.shows(/summarised[\s\S]*Offline, by rules[\s\S]*By a small model, through anthropic/)
  screen.type('\r')
  expect((await screen.done).stdout).toContain('Baton is set up')
  expect(repo.baton('doctor')).toContain('distilled offline')
})

test('the menu of flow can be left without starting anything', async () => {
  const repo = sandbox().repo()
  const screen = terminal(repo, 'baton flow')
  await screen.shows(/Leave it as it is/)
  screen.type('j\r')
  expect((await screen.done).stdout).toContain('Nothing was changed.')
  expect(repo.json('flow', 'list')).toEqual([])
})

test('only a terminal gets colour, and NO_COLOR takes it away', async () => {
  const place = sandbox().folder('empty')
  expect(await shownBy(place, 'baton list --help')).toContain(BOLD)
  expect(await shownBy(place, 'NO_COLOR= baton list --help')).toContain(BOLD)
  for (const line of ['NO_COLOR=1 baton list --help', 'TERM=dumb baton list --help', 'baton list --help | cat']) {
    expect(await shownBy(place, line), line).toMatch(/^[^\p{Cc}]+[\r\n -~]+Example/u)
  }
})

test('NO_COLOR reaches a question too', async () => {
  const repo = sandbox().repo()
  const { id } = repo.json('remember', 'Staging is reset on Mondays')
  const screen = terminal(repo, `NO_COLOR=1 baton forget ${id} --purge`)
  await screen.shows(/Yes/)
  screen.type('n')
  const { stdout } = await screen.done
  expect(stdout).toContain('Nothing was changed.')
  expect(stdout.split('\x1b').filter((part) => /^\[\d+m/.test(part))).toEqual([])
})

test('what does not fit the terminal goes through the pager', async () => {
  const place = sandbox().folder('empty').with({ PAGER: 'sed s/^/paged:/' })
  expect(await shownBy(place, 'baton --help', SHORT)).toMatch(/^paged:Baton is/)
  expect(await shownBy(place, 'baton --help', { rows: 100, columns: 20 })).toMatch(/^paged:Baton is/)
  expect(await shownBy(place, 'BATON_PAGER="sed s/^/own:/" baton --help', SHORT)).toMatch(/^own:Baton is/)
  expect(await shownBy(place, 'baton --help', { rows: 100 })).toMatch(/^Baton is/)
  for (const line of ['BATON_PAGER= baton --help', 'PAGER=no-such-pager baton --help', 'baton --help | cat']) {
    expect(await shownBy(place, line, SHORT), line).toMatch(/^Baton is[\s\S]*Start with/)
  }
})

test('Ctrl-C in the pager is left to the pager', async () => {
  const place = sandbox().folder('empty')
  place.write('pager', "trap 'echo interrupted' INT; echo open; until read -r key </dev/tty; do :; done; echo closed")
  const screen = terminal(place, 'trap : INT; PAGER="sh pager" baton --help; echo "exit $?"', SHORT)
  await screen.shows(/open/)
  screen.type('\x03')
  await screen.shows(/interrupted/)
  screen.type('q\r')
  expect((await screen.done).stdout).toMatch(/closed\s+exit 0/)
})

test('a closed pipe is no error', async () => {
  const repo = sandbox().repo()
  for (const args of [['--help'], ['status', '--json'], ['completions', 'zsh']]) {
    const { child, done } = repo.start('baton', args)
    child.stdout.destroy()
    expect(await done).toMatchObject({ status: 0, stderr: '' })
  }
  const { child, done } = repo.start('baton', ['nonsense'])
  child.stderr.destroy()
  expect((await done).status).toBe(2)
})

test('a long first read shows its progress on a terminal, then erases it', async () => {
  const repo = sandbox().repo()
  repo.baton('remember', 'Staging is reset on Mondays')
  plant(repo, Object.fromEntries(Array.from({ length: 2500 }, (_, at) => [`sessions/other/${at}`, ''])))
  expect(await shownBy(repo, 'baton list')).toContain(
    `Reading the memory 2000/2500 ${'█'.repeat(19)}░░░░░\r\x1b[KNo sessions found.`,
  )
  repo.must('rm', ['-r', repo.state('cache')])
  expect(repo.tryBaton('list').stderr).toBe('')
})
