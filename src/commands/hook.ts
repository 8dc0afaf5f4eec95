import { explain, UserError } from '../errors.ts'
import { findRepo, type Repo } from '../git/repo.ts'
import { HOOK_EVENTS } from '../harness/harness.ts'
import { harnessNamed } from '../harness/registry.ts'
import { runAgentHook } from '../sessions/hooks/agent-hook.ts'
import { readPayload } from '../sessions/hooks/payload.ts'
import { isPrivate, setPrivate } from '../sessions/local/private.ts'
import { logProblem, logWarnings } from '../sessions/local/problems.ts'
import { isDisabled, isUninstalled } from '../sessions/local/watching.ts'

async function gitHook(repo: Repo, name: string, rest: readonly string[]): Promise<void> {
  if (isDisabled(process.env) || isUninstalled(repo)) return
  const line = await (await import('../sessions/git-hooks/git-hook.ts')).runGitHook(repo, name, rest)
  if (line) process.stdout.write(`baton: ${line}\n`)
  logWarnings(repo, `git ${name}`)
}

/** Runs a hook and exits 0 whatever happens. It is reached without the command parser, to start quickly. */
export async function hook([agent = '', name = '', ...rest]: readonly string[]): Promise<void> {
  const source = `${agent} ${name}`
  let repo: Repo | undefined
  process.stdout.on('error', () => {})
  try {
    repo = findRepo(process.cwd())
    if (agent === 'git') return repo && (await gitHook(repo, name, rest))
    const harness = harnessNamed(agent)
    const event = HOOK_EVENTS.find((known) => known === name)
    if (!event) throw new UserError(`There is no hook event "${name}". The events are: ${HOOK_EVENTS.join(', ')}.`)
    const input = harness.parsePayload(event, await readPayload(), process.env)
    repo = (input?.cwd && findRepo(input.cwd)) || repo
    if (!input || !repo || isUninstalled(repo)) return

    if (isDisabled(process.env)) {
      // Without this mark the next start would take it for a session that ended with no hook, and capture it.
      const session = input.sessionId && { agent, id: input.sessionId }
      if (session && !isPrivate(repo, session)) setPrivate(repo, session, true)
      return
    }
    const printed = harness.formatOutput(event, await runAgentHook(repo, harness, event, input))
    if (printed) process.stdout.write(`${printed}\n`)
    logWarnings(repo, source)
  } catch (error) {
    if (repo && !isDisabled(process.env)) logProblem(repo, source, explain(error))
  }
}
