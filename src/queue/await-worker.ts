import { setTimeout as sleep } from 'node:timers/promises'
import type { Repo } from '../git/repo.ts'
import type { Job } from './job.ts'
import { queuedJobs } from './waiting.ts'
import { wakeWorker } from './wake.ts'

const POLL_MS = 25
const POLLS_PER_WAKE = 40

/**
 * Waits for the queued jobs that matter, and returns whether they are done.
 * The worker does the work, so that a huge transcript or a slow signer cannot outlast the deadline.
 */
export async function awaitWorker(repo: Repo, deadlineMs: number, matters = (_: Job) => true): Promise<boolean> {
  const until = performance.now() + deadlineMs
  for (let polls = 0; performance.now() < until; polls++) {
    const waiting = queuedJobs(repo).filter(matters)
    if (waiting.every(({ failures }) => failures)) return waiting.length === 0
    if (polls % POLLS_PER_WAKE === 0) wakeWorker(repo)
    await sleep(POLL_MS)
  }
  return false
}
