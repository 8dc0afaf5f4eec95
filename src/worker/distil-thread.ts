import { workerData } from 'node:worker_threads'
import { takeWarnings } from '../util/warnings.ts'
import { distilOrFail, type ThreadMessage, type ThreadTask, takeTurns } from './distil-all.ts'
import { openClone } from './open-clone.ts'

/** The second thread of `distilAll`. */
export async function runDistilThread(): Promise<void> {
  const task: ThreadTask | null = workerData
  if (!task) return
  const clone = await openClone(task.repo)
  for (const [index, source] of takeTurns(task)) {
    const result = await distilOrFail(clone, source)
    task.port.postMessage({ index, result, warnings: takeWarnings() } satisfies ThreadMessage)
  }
}
