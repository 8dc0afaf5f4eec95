import { requireRepo } from '../git/repo.ts'
import { dueSessions } from '../sessions/model-due.ts'
import { hookFaults } from '../setup/checks/git-hooks.ts'
import { addWarning } from '../util/warnings.ts'
import { runWorker } from '../worker/worker.ts'
import type { Action } from './shell/command.ts'

export const worker: Action = async () => {
  const repo = requireRepo(process.cwd())
  // A hook that was overwritten cannot say so itself. The worker's log tells the next session.
  for (const { level, text } of hookFaults(repo)) if (level === 'problem') addWarning(text)
  await runWorker(repo)
  // The queue's lock is free by now, so a job that arrives while the model works gets a worker of its own.
  if (dueSessions(repo).length > 0) await (await import('../worker/refine-due.ts')).refineDue(repo)
  return undefined
}
