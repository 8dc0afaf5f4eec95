import type { Repo } from '../git/repo.ts'
import { workTreeAt } from '../git/repo.ts'
import type { Clone } from '../memory/clone.ts'
import { attemptJob } from '../queue/attempt.ts'
import type { Job } from '../queue/job.ts'
import { failedFiles, queuedFiles } from '../queue/waiting.ts'
import { workerLockPath } from '../queue/wake.ts'
import { outboxFiles } from '../sessions/outbox.ts'
import { asActivity, endProblems, logProblem, logWarnings } from '../sessions/problems.ts'
import { sessionKey } from '../sessions/session-ref.ts'
import { explain } from '../util/errors.ts'
import { tryLock } from '../util/lock.ts'
import { openClone } from './open-clone.ts'

async function perform(clone: Clone, job: Job): Promise<void> {
  // This comes first, so that a commit is linked to the decisions that were recorded before it.
  if (job.kind !== 'record' && outboxFiles(clone.repo).length > 0)
    await (await import('../knowledge/recording.ts')).collectOutbox(clone)
  switch (job.kind) {
    case 'session':
      return (await import('../capture/session-job.ts')).runSessionJob(clone, job)
    case 'git':
      return (await import('./git-job.ts')).runGitJob(clone, job)
    case 'catch-up':
      return (await import('../capture/catch-up.ts')).catchUp(clone, job.starting)
    case 'record':
      return (await import('../knowledge/record.ts')).commitRecord(clone, job)
  }
}

/** Jobs of one activity do the same work, so the success of one ends the problems of those before it. */
function activityOf(job: Job): string {
  if (job.kind === 'session') return `${job.capture ? 'capture' : 'note'} ${sessionKey(job.session)}`
  return job.kind === 'git' ? `${job.hook} job` : job.kind
}

export const runJob = (repo: Repo, file: string): Promise<void> =>
  attemptJob(repo, file, (job) =>
    asActivity(repo, activityOf(job), async () => perform(await openClone(workTreeAt(repo, job.root)), job)),
  )

/** Tries each job once, including those that arrive meanwhile, so that one bad job holds up no other. */
export async function drainQueue(repo: Repo, tried = new Set<string>(), afterEach = () => {}): Promise<unknown[]> {
  const errors: unknown[] = []
  for (let file = untried(repo, tried); file; file = untried(repo, tried)) {
    tried.add(file)
    await runJob(repo, file).catch((error) => errors.push(error))
    afterEach()
  }
  return errors
}

const untried = (repo: Repo, tried: Set<string>) => queuedFiles(repo).find((file) => !tried.has(file))

/** The detached worker. It exits when the queue holds nothing that it has not tried. */
export async function runWorker(repo: Repo): Promise<void> {
  const tried = new Set<string>()
  // A hook that found the lock held has started no worker, so the queue is checked again after the release.
  do {
    const lock = tryLock(workerLockPath(repo))
    if (!lock) return
    try {
      const errors = await drainQueue(repo, tried, lock.renew)
      const mayGoOn = () => {
        lock.renew()
        return !untried(repo, tried)
      }
      const tidy = async () => (await import('./upkeep.ts')).upkeep(repo, mayGoOn)
      await asActivity(repo, 'upkeep', tidy).catch((error) => errors.push(error))
      if (errors.length === 0 && failedFiles(repo).length === 0) endProblems(repo, 'worker')
      for (const message of new Set(errors.map(explain))) logProblem(repo, 'worker', message)
      logWarnings(repo, 'worker')
    } finally {
      lock.release()
    }
  } while (untried(repo, tried))
}
