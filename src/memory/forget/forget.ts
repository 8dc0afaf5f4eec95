import type { Clone } from '../clone.ts'
import { assertWritable, formatOf } from '../format.ts'
import { takeIn } from '../intake.ts'
import { sharedRemote } from '../source.ts'
import { fetchAndMerge, type SyncOptions, type SyncOutcome, sync } from '../sync/sync.ts'
import { hide } from './hide.ts'
import { assertWholeHistory } from './history.ts'
import { notePurges } from './pending.ts'
import { finishPurges } from './purge.ts'
import type { Tombstone } from './tombstone.ts'

/**
 * Takes records out of the history, here and then on the remote that this clone shares with, if there is one.
 * Call it only after confirmation: it is what allows a forced push.
 */
export async function purge(
  clone: Clone,
  tombstones: readonly Tombstone[],
  options: SyncOptions,
): Promise<SyncOutcome | undefined> {
  const { repo } = clone
  const isSharing = sharedRemote(clone) !== undefined
  // Teammates' commits that come before the rewrite keep their own messages. Being offline is reported below.
  if (isSharing) await fetchAndMerge(clone, options)
  const memory = await takeIn(clone)
  assertWritable(formatOf(memory))
  if (memory.tip) assertWholeHistory(repo, memory.tip)
  else await hide(clone, tombstones)

  if (isSharing) notePurges(repo, 'push', tombstones)
  notePurges(repo, 'rewrite', tombstones)
  await finishPurges(clone)
  return isSharing ? sync(clone, options) : undefined
}
