import type { Repo } from '../../git/repo.ts'
import { failedFiles, queuedFiles, readJob, requeueFailed } from '../../queue/waiting.ts'
import { workerLockPath } from '../../queue/wake.ts'
import { isLocked } from '../../util/lock.ts'
import { plural } from '../../util/text.ts'
import { drainQueue } from '../../worker/worker.ts'
import type { Check, Finding } from '../check.ts'

/** A worker starts within moments of the hook that queued a job. */
const OVERDUE_MS = 60_000

async function retry(repo: Repo): Promise<void> {
  requeueFailed(repo)
  const [error] = await drainQueue(repo)
  // That run sets damaged jobs aside, and this call deletes them.
  requeueFailed(repo)
  if (error && queuedFiles(repo).length > 0) throw error
}

function isStuck(repo: Repo, file: string): boolean {
  const job = readJob(repo, file)
  if (typeof job === 'string') return job === 'damaged'
  if (job.failures) return true
  return !isLocked(workerLockPath(repo)) && Math.abs(Date.now() - Date.parse(job.time)) > OVERDUE_MS
}

export const queueCheck: Check = {
  name: 'queue',
  ofRepo(repo) {
    const queued = queuedFiles(repo)
    const stuck = queued.filter((file) => isStuck(repo, file)).length
    const failed = failedFiles(repo).length
    const fix = () => retry(repo)
    const findings: Finding[] = []
    if (stuck > 0) findings.push({ level: 'problem', text: `${plural(stuck, 'job')} stuck in the queue.`, fix })
    if (failed > 0) findings.push({ level: 'problem', text: `${plural(failed, 'job')} failed and set aside.`, fix })
    if (findings.length > 0) return findings
    if (queued.length === 0) return [{ level: 'ok', text: 'Empty.' }]
    return [{ level: 'note', text: `${plural(queued.length, 'job')} waiting for the worker.`, fix }]
  },
}
