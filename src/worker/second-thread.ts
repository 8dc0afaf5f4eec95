import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { type MessagePort, Worker } from 'node:worker_threads'
import type { Repo } from '../git/repo.ts'
import type { Source } from '../sessions/sources.ts'

/** What a backfill gives to its second core. The first thread does whatever this one leaves undone. */

export interface DistilTask {
  kind: 'distil'
  repo: Repo
  sources: readonly Source[]
  /** One shared number: how many of the sources have been taken. */
  taken: Int32Array
  port: MessagePort
}

export type ThreadTask = DistilTask | { kind: 'warm'; repo: Repo }

/** A smaller young generation than the default costs little time, and keeps the peak of memory down. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 16 }

/** Resolves when the thread has ended, however it ended. */
export async function onSecondThread(task: ThreadTask): Promise<void> {
  if (availableParallelism() < 2) return
  const options = { argv: ['--distil-thread'], workerData: task, transferList: 'port' in task ? [task.port] : [] }
  try {
    await once(new Worker(process.argv[1] ?? '', { ...options, resourceLimits: THREAD_LIMITS }), 'exit')
  } catch {}
}
