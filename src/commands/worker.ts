import { type Repo, requireRepo } from '../git/repo.ts'
import { isAdopted } from '../sessions/coverage.ts'
import { dueSessions } from '../sessions/model-due.ts'
import { asActivity } from '../sessions/problems.ts'
import { isSetUp } from '../setup/agents.ts'
import { mendGitHooks } from '../setup/git-hooks/install.ts'
import { finishAdoption } from '../setup/install.ts'
import { explain } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { runWorker } from '../worker/worker.ts'
import type { Action } from './shell/command.ts'

/** Every session start wakes a worker, so hooks that another tool has displaced are back before its first commit. */
async function mendHooks(repo: Repo): Promise<void> {
  if (!isSetUp(repo)) return
  try {
    if (isAdopted(repo)) await finishAdoption(repo)
    for (const { isBroken, text } of await mendGitHooks(repo)) if (isBroken) addWarning(text)
  } catch (error) {
    addWarning(`Baton's git hooks could not be mended: ${explain(error)}`)
  }
}

export const worker: Action = async () => {
  const repo = requireRepo(process.cwd())
  await asActivity(repo, 'git hooks', () => mendHooks(repo))
  await runWorker(repo)
  // The queue's lock is free by now, so a job that arrives while the model works gets a worker of its own.
  if (dueSessions(repo).length > 0) await (await import('../worker/refine-due.ts')).refineDue(repo)
  return undefined
}
