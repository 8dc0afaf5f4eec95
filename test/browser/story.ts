import { claudeSession } from '../support/claude-session.ts'
import { agentCommit, change, initialised } from '../support/linked.ts'
import { pass, start } from '../workflow/support.ts'

export const MARKUP = '</script><img src=x onerror="document.title=1"><b>bold</b> &amp; <!--'

/** Two people's work: sessions, commits that were amended and reverted, decisions, and a workflow that skipped and went back. */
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

  repo.git('config', 'user.name', 'Bob')
  repo.git('config', 'user.email', 'bob@example.com')
  await claudeSession(repo, { startedAt: '2026-03-01T09:00:00Z' })
    .prompt(`Escape ${MARKUP} in the footer`)
    .edit('footer.js')
    .reply('Done.')
    .end()
  repo.baton('decide', 'Round the total', '--why', `auditors ask for it ${MARKUP}`, '--supersedes', id)
  repo.baton('remember', MARKUP)
  repo.baton('diary', 'Load test passed')
  repo.baton('flow', 'note', '--kind', 'tradeoff', MARKUP)
  return repo
}
