import { explain } from '../../errors.ts'
import type { Clone } from '../../memory/clone.ts'
import { readTips } from '../../memory/intake.ts'
import { type SyncOptions, type SyncOutcome, sync } from '../../memory/sync/sync.ts'
import { addWarning } from '../../warnings.ts'
import { drainQueue } from '../queue/worker.ts'
import { recordBranches } from './branches.ts'
import { refreshLinks } from './refresh.ts'

/** A sync that someone asked for: it takes the links of the last commits along, and leaves the notes rendered. */
export async function syncWithLinks(clone: Clone, options: SyncOptions): Promise<SyncOutcome> {
  const errors = await drainQueue(clone.repo)
  await recordBranches(clone).catch((error) => errors.push(error))
  for (const error of errors) addWarning(explain(error))
  const outcome = await sync(clone, options)
  const synced = readTips(clone).ours
  await refreshLinks(clone)
  // What came in may have shown a squash, whose links should not wait for the next sync.
  if (outcome.status === 'synced' && readTips(clone).ours !== synced) await sync(clone, options)
  return outcome
}
