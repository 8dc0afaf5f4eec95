import { simulate } from '../harness/simulate.ts'
import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised } from '../support/linked.ts'
import { GUIDES, pass, start } from '../workflow/support.ts'

export const MARKUP = '</script><img src=x onerror="document.title=1"><b>bold</b> &amp; <!--'

function actAs(repo, name) {
  repo.git('config', 'user.name', name)
  repo.git('config', 'user.email', `${name.toLowerCase()}@example.com`)
}

/** Carol's branch is half done in Codex. Its gate was overridden, and she has handed it over. */
async function leaveBranchOpen(repo) {
  actAs(repo, 'Carol')
  repo.git('switch', '-qc', 'refunds')
  const session = simulate('codex', repo)
  session.work({
    prompt: 'Add refunds to `checkpointID`',
    file: 'refund.js',
    reply: 'Next, add a test for partial refunds.',
  })
  // Codex names the branch in its header.
  repo.write(session.path, repo.read(session.path).replace('"cwd"', '"git":{"branch":"refunds"},"cwd"'))
  await session.end()
  const commit = repo.commit('Start on refunds', {
    'tax.js': 'export const refunds = []\n',
    [GUIDES]: 'verify:\n  required_checks:\n    tests: test -f mended\n',
  })
  repo.baton('link', commit, session.id)
  repo.baton('flow', 'start', 'Refund orders', '--scope', 'quick', '--stage', 'verify')
  repo.baton('flow', 'override', '--reason', 'The runner is down')
  repo.baton('handover', 'Finish the partial refunds', '--to', 'Bob', '--yes')
  repo.git('switch', '-q', 'main')
  await repo.settle()
}

/**
 * Three people's work in two agents: sessions, commits that were amended and reverted, decisions, a rule, a workflow
 * that skipped and went back, and an open branch.
 */
export async function tellStory(repo) {
  initialised(repo)
  const first = claudeSession(repo)
  first.prompt('Add the tax bands to the invoice. Never use floating point for money.')
  change(first, 'tax.js', 'keep the rates in a table').commit('Add tax bnads')
  await first.end()
  repo.git('commit', '-q', '--amend', '-m', 'Add tax bands')
  await repo.settle()
  const mistake = agentCommit(repo, 'cache.js', 'cache the rates in memory')
  await repo.settle()
  repo.git('revert', '--no-edit', mistake)
  await repo.settle()
  const { id } = repo.json('decide', 'Round each line', '--why', 'the ledger does')

  start(repo, 'bugfix')
  repo.baton('flow', 'skip', '--reason', 'The code is new')
  pass(repo)
  pass(repo)
  repo.baton('flow', 'jump', '--stage', 'requirements-analysis', '--reason', 'Refunds were missed', '--yes')

  actAs(repo, 'Bob')
  const overnight = claudeSession(repo, { startedAt: '2026-03-01T23:59:30Z' }).prompt(`Escape ${MARKUP} in the footer`)
  for (let part = 0; part < 30; part++) overnight.edit(`footer/part-${part}.js`)
  const usage = { input_tokens: 2, cache_read_input_tokens: 10_000_000, output_tokens: 5 }
  const content = [{ type: 'text', text: 'We will avoid a template engine.' }]
  await overnight
    .edit('footer.js')
    .append({ type: 'assistant', message: { id: 'last', role: 'assistant', content, usage } })
    .end()
  repo.git('add', 'footer.js', 'footer')
  repo.git('commit', '-q', '--author', 'Dan <dan@example.com>', '-m', 'Tidy the footer')
  repo.baton('link', 'HEAD', overnight.id)
  repo.baton('remember', 'Keep rates to four places (applies to `tax.js`)')
  await leaveBranchOpen(repo)
  actAs(repo, 'Bob')
  repo.baton('flow', 'resume', 'export-invoices')
  repo.baton('decide', 'Round the total', '--why', `auditors ask for it ${MARKUP}`, '--supersedes', id)
  repo.baton('remember', MARKUP)
  repo.baton('diary', 'Load test passed')
  repo.baton('flow', 'note', '--kind', 'tradeoff', MARKUP)
  return repo
}
