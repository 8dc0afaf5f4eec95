import type { Repo } from '../../git/repo.ts'
import type { AuditEvent } from '../../memory/event.ts'
import { queuedJobs } from './waiting.ts'

/** What was recorded and still waits for its commit, as for a signer. Reads show it, after all that is stored. */
export const queuedEvents = (repo: Repo): AuditEvent[] =>
  queuedJobs(repo, 'record')
    .flatMap((job) => (job.kind === 'record' ? job.events : []))
    .map((event) => ({ ...event, clock: Number.MAX_SAFE_INTEGER }))
