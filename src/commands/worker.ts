import { requireRepo } from '../git/repo.ts'
import { runWorker } from '../sessions/queue/worker.ts'
import type { Action } from './shell/command.ts'

export const worker: Action = async () => {
  await runWorker(requireRepo(process.cwd()))
  return undefined
}
