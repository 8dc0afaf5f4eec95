import type { Clone } from '../clone.ts'
import { assertWritable, formatOf } from '../format.ts'
import { readMemory } from '../intake.ts'
import { sharedRemote } from '../remote.ts'
import type { Snapshot } from '../snapshot.ts'
import { type SyncOptions, type SyncOutcome, sync } from '../sync/sync.ts'
import { hide } from './hide.ts'
import { assertWholeHistory, eventsErasedBy, holdsAny } from './history.ts'
import { newRepeatId } from './part-ids.ts'
import { notePurges } from './pending.ts'
import { finishPurges } from './purge.ts'
import { readTombstones, type Tombstone } from './tombstone.ts'

/** A purge that is done rewrites nothing again. So if its text has come back, a new tombstone has to ask for that. */
function repeatIfRevived(memory: Snapshot, asked: readonly Tombstone[]): Tombstone[] {
  const done = readTombstones(memory).filter(({ purged }) => purged)
  const isAskedAgain = asked.some(({ id }) => done.some((tombstone) => tombstone.id === id))
  const { repo, tip } = memory
  if (!isAskedAgain || !tip || !holdsAny(repo, tip, undefined, done)) return []
  // An older release goes by an event's own id, and would bring the others back with its next merge.
  const events = eventsErasedBy(repo, tip, done).filter((id) => !done.some((tombstone) => tombstone.id === id))
  return [newRepeatId(), ...events].map((id) => ({ id, purged: true }))
}

export function assertCanPurge(memory: Snapshot): void {
  assertWritable(formatOf(memory))
  if (memory.tip) assertWholeHistory(memory.repo, memory.tip)
}

/**
 * Takes records out of the history, here and then on the remote that this clone shares with, if there is one.
 * Call it only after confirmation: it is what allows a forced push.
 */
export async function purge(
  clone: Clone,
  asked: readonly Tombstone[],
  options: SyncOptions,
): Promise<SyncOutcome | undefined> {
  const { repo } = clone
  const isSharing = sharedRemote(clone) !== undefined
  const memory = await readMemory(clone)
  assertCanPurge(memory)
  if (!memory.tip) await hide(clone, asked)

  const tombstones = [...asked, ...repeatIfRevived(memory, asked)]
  if (isSharing) notePurges(repo, 'push', tombstones)
  notePurges(repo, 'rewrite', tombstones)
  await finishPurges(clone)
  return isSharing ? sync(clone, options) : undefined
}
