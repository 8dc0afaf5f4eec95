import { findRepo, type Repo } from '../git/repo.ts'
import { harnessNamed } from '../harness/by-name.ts'
import { HOOK_EVENTS } from '../harness/harness.ts'
import { OFF_EXIT_CODE, originAmong } from '../harness/shared/origin.ts'
import { adoptIfNew, isCovered } from '../sessions/coverage.ts'
import { isPrivate, setPrivate } from '../sessions/private.ts'
import { asActivity, logProblem, logWarnings } from '../sessions/problems.ts'
import { repoOfHook } from '../sessions/project.ts'
import { isDisabled, isUninstalled } from '../sessions/watching.ts'
import { explain, UserError } from '../util/errors.ts'
import { runAgentHook } from './agent/agent-hook.ts'
import { followOutside } from './agent/outside.ts'
import { readPayload } from './agent/payload.ts'
import { isSecondCopy } from './agent/second-copy.ts'
import { print } from './print.ts'

async function gitHook(repo: Repo, name: string, rest: readonly string[]): Promise<string | undefined> {
  if (isDisabled(process.env) || isUninstalled(repo)) return
  const { runGitHook } = await import('./git/git-hook.ts')
  const line = await asActivity(repo, `git ${name}`, () => runGitHook(repo, name, rest))
  logWarnings(repo, `git ${name}`)
  return line && `baton: ${line}`
}

/** Returns what to print, and never throws. */
async function runHook([agent = '', name = '', ...rest]: readonly string[]): Promise<string | undefined> {
  const source = `${agent} ${name}`
  const origin = originAmong(rest)
  let repo: Repo | undefined
  try {
    repo = findRepo(process.cwd())
    if (agent === 'git') return repo && (await gitHook(repo, name, rest))
    const harness = harnessNamed(agent)
    const event = HOOK_EVENTS.find((known) => known === name)
    if (!event) throw new UserError(`There is no hook event "${name}". The events are: ${HOOK_EVENTS.join(', ')}.`)
    const input = harness.parsePayload(event, await readPayload(), process.env)
    const session = input?.sessionId ? { agent, id: input.sessionId } : undefined
    repo = repoOfHook(session, input ?? {})
    const beganOutside = !repo || (input?.project !== undefined && !findRepo(input.project))
    const isFollowed = input && session && beganOutside && followOutside(session, { event, input, origin })
    if (!input || !repo || !isCovered(repo, origin)) {
      if (origin === 'global' && !isFollowed) process.exitCode = OFF_EXIT_CODE
      return
    }

    if (isDisabled(process.env)) {
      // The session is marked private. Otherwise the next start would take it for one that ended
      // with no hook, and capture it.
      if (session && !isPrivate(repo, session)) setPrivate(repo, session, true)
      return
    }
    if (origin === 'global' || origin === 'plugin') adoptIfNew(repo)
    if (isSecondCopy(repo, { agent, event, input, origin })) return
    const printed = harness.formatOutput(event, await runAgentHook(repo, harness, event, input))
    logWarnings(repo, source)
    return printed
  } catch (error) {
    if (repo && !isDisabled(process.env) && isCovered(repo, origin)) logProblem(repo, source, explain(error))
  }
}

/** Runs a hook, and exits 0 whatever goes wrong. It is reached without the command parser, to start quickly. */
export async function hook(words: readonly string[]): Promise<void> {
  const printed = await runHook(words)
  if (printed) await print(`${printed}\n`)
  // Node's orderly shutdown would take as long as a tenth of the hook.
  process.exit()
}
