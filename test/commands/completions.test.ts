import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'
import { terminal } from './terminal.ts'

const GIT_COMPLETION = '/usr/share/bash-completion/completions/git'
const COMPINIT = 'autoload -U compinit; compinit -u -D'

/** Each is set up as docs/reference/commands.md says, with a `baton` that shows the line that Tab left. */
const SHELLS = {
  bash: {
    start: 'bash --rcfile ~/rc -i',
    file: 'rc',
    setUp: `PS1='ready> '; . ${GIT_COMPLETION}; eval "$(baton completions bash)"
      baton() { echo "RAN:$*:END"; }; git() { if [ "$1" = baton ]; then shift; baton "$@"; else command git "$@"; fi; }`,
  },
  zsh: {
    start: 'zsh -d -i',
    file: '.zshrc',
    setUp: `PS1='ready> '; ${COMPINIT}; eval "$(baton completions zsh)"
      baton() { echo "RAN:$*:END"; }; git() { if [ "$1" = baton ]; then shift; baton "$@"; else command git "$@"; fi; }`,
  },
  fish: {
    start: 'fish -i',
    file: '.config/fish/config.fish',
    setUp: `function fish_prompt; echo 'ready> '; end; baton completions fish | source
      function baton; echo "RAN:$argv:END"; end
      function git; if test "$argv[1]" = baton; baton $argv[2..-1]; else; command git $argv; end; end`,
  },
}

const isMissing = (shell) => spawnSync(shell, ['-c', 'true']).status !== 0

function open(repo, { start, file, setUp }) {
  repo.write(`${repo.home}/${file}`, setUp)
  // Or fish would start to index the manual pages.
  repo.write(`${repo.home}/.local/share/fish/generated_completions/none`, '')
  const screen = terminal(repo, start)
  return async (typed) => {
    screen.type(`${typed}\t\r`)
    return (await screen.shows(/RAN:(.*):END[\s\S]*ready>/))[1]
  }
}

for (const [name, shell] of Object.entries(SHELLS)) {
  test.skipIf(isMissing(name))(`Tab in ${name} completes commands, options and their values`, async () => {
    const repo = sandbox().repo()
    claudeSession(repo).prompt('Add the tax rules to the invoice').edit('tax rules.js').reply('Done.')
    const [{ name: session }] = repo.json('capture', '--all').sessions
    const tab = open(repo, shell)
    expect(await tab('baton hando')).toBe('handover')
    expect(await tab('baton flow appr')).toBe('flow approve')
    expect(await tab('baton flow jump --dry')).toBe('flow jump --dry-run')
    expect(await tab('baton flow jump --stage code-g')).toBe('flow jump --stage code-generation')
    expect(await tab('baton list --agent=gem')).toBe('list --agent=gemini-cli')
    expect(await tab(`baton show ${session.slice(0, -5)}`)).toBe(`show ${session}`)
    expect(await tab('baton why ta')).toBe('why tax rules.js')
    expect(await tab('baton remember READ')).toBe('remember READ')
    if (name !== 'bash' || existsSync(GIT_COMPLETION)) expect(await tab('git baton flow rej')).toBe('flow reject')
  })
}

test.skipIf(isMissing('zsh'))('zsh also loads the script from its fpath', async () => {
  const repo = sandbox().repo()
  repo.write(`${repo.home}/functions/_baton`, repo.baton('completions', 'zsh'))
  const setUp = `PS1='ready> '; fpath=(~/functions $fpath); ${COMPINIT}; baton() { echo "RAN:$*:END"; }`
  const tab = open(repo, { ...SHELLS.zsh, setUp })
  expect([await tab('baton hando'), await tab('baton flow appr')]).toEqual(['handover', 'flow approve'])
})

test('what is offered follows the position, and needs no repository', () => {
  const place = sandbox().folder('empty')
  const offers = (...words) => place.baton('complete', '--', ...words).match(/^[^\t\n]+/gm) ?? []
  expect(offers('')).toContain('flow')
  expect(offers('')).not.toContain('worker')
  expect(offers('help', 'flow', 'sta')).toEqual(['start', 'status'])
  expect(offers('compact', '--a')).toEqual(['--all'])
  expect(offers('run', '--session', 'x', 'cod')).toEqual(['codex'])
  expect(offers('run', 'codex', 'cod')).toEqual([])
  expect(offers('run', 'codex', '--', '--')).toEqual([])
  expect(offers('show', '')).toEqual(['today', 'yesterday'])
  expect(place.tryBaton('completions', 'tcsh')).toMatchObject({ status: 2, stderr: expect.stringContaining('bash') })
})
