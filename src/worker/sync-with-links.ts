import { refreshLinks } from '../capture/refresh-links.ts'
import { recordBranches } from '../links/branches.ts'
import type { Clone } from '../memory/clone.ts'
import { readTips } from '../memory/intake.ts'
import { type SyncOptions, type SyncOutcome, sync } from '../memory/sync/sync.ts'
import { explain } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { drainQueue } from './worker.ts'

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
