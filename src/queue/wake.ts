import { spawn } from 'node:child_process'
import type { Repo } from '../git/repo.ts'
import { workTreeAt } from '../git/repo.ts'
import { unlocatedEnv } from '../git/run.ts'
import { localPath } from '../memory/local.ts'
import { isLocked } from '../util/lock.ts'

export const workerLockPath = (repo: Repo): string => localPath(repo, 'worker.lock')

/** Starts a worker that outlives this process. One that is running looks at the queue again before it exits. */
export function wakeWorker(repo: Repo): void {
  if (isLocked(workerLockPath(repo))) return
  // A linked worktree may be deleted as its session ends, so the main one is preferred.
  const cwd = workTreeAt(repo, repo.commonDir).root
  const options = { cwd, env: unlocatedEnv(), detached: true, stdio: 'ignore', windowsHide: true } as const
  spawn(process.execPath, [process.argv[1] ?? '', 'worker'], options)
    .on('error', () => {}) // the job stays queued for the next hook
    .unref()
}
