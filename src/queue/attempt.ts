import type { Repo } from '../git/repo.ts'
import { UserError } from '../util/errors.ts'
import type { Job } from './job.ts'
import { countFailure, finishJob, readJob, setAside } from './waiting.ts'

/** The job leaves the queue only after its commit. Two processes may run one job: the second adds nothing. */
export async function attemptJob(repo: Repo, file: string, perform: (job: Job) => Promise<void>): Promise<void> {
  const job = readJob(repo, file)
  if (job === 'gone') return
  if (job === 'damaged') {
    setAside(repo, file)
    throw new UserError(`The queued job ${file} cannot be read, and was set aside.`)
  }
  try {
    await perform(job)
  } catch (error) {
    if (readJob(repo, file) !== 'gone') countFailure(repo, file, job)
    throw error
  }
  finishJob(repo, file)
}
