import { workerData } from 'node:worker_threads'
import { takeWarnings } from '../util/warnings.ts'
import { distilOrFail, type ThreadMessage, takeTurns } from './distil-all.ts'
import { openClone } from './open-clone.ts'
import type { ThreadTask } from './second-thread.ts'
import { warmForHooks } from './warm.ts'

/** Where the thread of `onSecondThread` starts. */
export async function runDistilThread(): Promise<void> {
  const task: ThreadTask | null = workerData
  if (!task) return
  const clone = await openClone(task.repo)
  if (task.kind === 'warm') return warmForHooks(clone)
  for (const [index, source] of takeTurns(task)) {
    const result = await distilOrFail(clone, source)
    task.port.postMessage({ index, result, warnings: takeWarnings() } satisfies ThreadMessage)
  }
}
