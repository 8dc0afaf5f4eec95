import type { Repo } from '../git/repo.ts'
import { localPath, randomId } from '../memory/local.ts'
import { writeAtomically } from '../util/files.ts'
import type { NewJob } from './job.ts'

let queuedHere = 0

/** Returns the job's file name once it is on the disk. Names sort by age. */
export function enqueue(repo: Repo, job: NewJob): string {
  const id = randomId()
  const now = new Date()
  const file = `${now.getTime()}-${String(queuedHere++).padStart(4, '0')}-${id}.json`
  const stamped = { ...job, id, time: now.toISOString(), root: repo.root }
  // A catch-up job need not survive a power cut, since the next start would queue the same one.
  writeAtomically(localPath(repo, 'queue', file), JSON.stringify(stamped), { durable: job.kind !== 'catch-up' })
  return file
}
