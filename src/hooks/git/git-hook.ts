import { rmSync } from 'node:fs'
import { text as readAll } from 'node:stream/consumers'
import type { Repo } from '../../git/repo.ts'
import { readHead } from '../../git/work-tree.ts'
import { sessionVariables } from '../../harness/shell-session.ts'
import { localPath } from '../../memory/local.ts'
import { enqueue } from '../../queue/enqueue.ts'
import { GIT_HOOKS, type GitEvent, type GitHook, parseHookInput } from '../../queue/git-event.ts'
import { wakeWorker } from '../../queue/wake.ts'
import { takeReminder } from '../../sessions/reminder.ts'
import { UserError } from '../../util/errors.ts'

function eventOf(repo: Repo, hook: GitHook, input: string): GitEvent {
  const names = sessionVariables()
  const env = Object.fromEntries(
    Object.entries(process.env).flatMap(([key, value]) => (value && names.includes(key) ? [[key, value]] : [])),
  )
  return { kind: 'git', hook, ...readHead(repo), ...parseHookInput(input), env }
}

/**
 * Runs `hook git <name>`, and returns a line for the user if there is one. A hook manager passes git's own arguments.
 * Baton's sh hooks pass --queued when they have queued the job themselves, and --pushed after a push.
 */
export async function runGitHook(
  repo: Repo,
  name: string,
  [first = '', ...rest]: readonly string[],
): Promise<string | undefined> {
  if (first === '--queued') {
    rmSync(localPath(repo, 'waking'), { force: true })
    return void wakeWorker(repo)
  }
  const hook = GIT_HOOKS.find((known) => known === name)
  if (!hook) throw new UserError(`There is no git hook "${name}". The hooks are: ${GIT_HOOKS.join(', ')}.`)
  const hasInput = (hook === 'pre-push' || hook === 'post-rewrite') && !process.stdin.isTTY
  const input = hasInput ? await readAll(process.stdin) : ''
  const event = eventOf(repo, hook, input)
  if (hook !== 'pre-push') {
    enqueue(repo, event)
    wakeWorker(repo)
    const reminder = hook === 'post-commit' && takeReminder(repo, process.env)
    return reminder ? void process.stderr.write(`${reminder}\n`) : undefined
  }
  const { afterPush, beforePush } = await import('./push.ts')
  const [trackingRef = '', gitPid = ''] = rest
  return first === '--pushed'
    ? afterPush(repo, { trackingRef, gitPid, event })
    : beforePush(repo, { remote: first, input, event })
}
