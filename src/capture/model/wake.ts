import type { Repo } from '../../git/repo.ts'
import { wakeWorker } from '../../queue/wake.ts'
import { dueSessions } from '../../sessions/model-due.ts'

/** For a command that captured a session and does not wait for the model. */
export function wakeModel(repo: Repo): void {
  if (dueSessions(repo).length > 0) wakeWorker(repo)
}
