import { rmSync } from 'node:fs'
import { text as readAll } from 'node:stream/consumers'
import type { Repo } from '../../git/repo.ts'
import { readHead } from '../../git/work-tree.ts'
import { sessionVariables } from '../../harness/shell-session.ts'
import { localPath } from '../../memory/local.ts'
import { enqueue } from '../../queue/enqueue.ts'
import { GIT_HOOKS, type GitEvent, parseHookInput } from '../../queue/git-event.ts'
import { wakeWorker } from '../../queue/wake.ts'
import { UserError } from '../../util/errors.ts'

/** Runs `hook git <name>`, and returns a line for the user if there is one. */
export async function runGitHook(
  repo: Repo,
  name: string,
  [first = '']: readonly string[],
): Promise<string | undefined> {
  const hook = GIT_HOOKS.find((known) => known === name)
  if (!hook) throw new UserError(`There is no git hook "${name}". The hooks are: ${GIT_HOOKS.join(', ')}.`)
  // Baton's own sh hooks have queued the job. A call from a hook manager's configuration has not.
  if (first === '--queued') rmSync(localPath(repo, 'waking'), { force: true })
  else {
    const hasInput = (hook === 'pre-push' || hook === 'post-rewrite') && !process.stdin.isTTY
    const input = hasInput ? await readAll(process.stdin) : ''
    const names = sessionVariables()
    const env = Object.fromEntries(
      Object.entries(process.env).flatMap(([key, value]) => (value && names.includes(key) ? [[key, value]] : [])),
    )
    const event: GitEvent = { kind: 'git', hook, ...readHead(repo), ...parseHookInput(input), env }
    if (hook === 'pre-push') return (await import('./pre-push.ts')).beforePush(repo, { remote: first, input, event })
    enqueue(repo, event)
  }
  wakeWorker(repo)
  return undefined
}
