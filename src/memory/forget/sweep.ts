import { deleteRef, emptyReflog, readRef } from '../../git/refs.ts'
import { REWRITE_REF } from '../../git/rewrite.ts'
import { clearCache } from '../cache.ts'
import type { Clone } from '../clone.ts'
import { handoverRef } from '../handovers.ts'
import { MEMORY_REF, NOTES_REF } from '../paths.ts'
import { trackingRef } from '../remote.ts'
import { Snapshot } from '../snapshot.ts'
import { handoverOfSnapshotId } from './part-ids.ts'
import { pendingPurges, strikeOff } from './pending.ts'
import { purgesBeyond, readTombstones } from './tombstone.ts'

/** Once the memory has a purge, removes what else in this clone may hold the text. Notes are rendered again later. */
export async function sweepPurged(clone: Clone): Promise<void> {
  const { repo } = clone
  const pending = pendingPurges(repo, 'sweep')
  if (pending.length === 0) return
  const notYet = purgesBeyond(pending, readTombstones(new Snapshot(repo, readRef(repo, MEMORY_REF))))
  const due = pending.filter((tombstone) => !notYet.includes(tombstone))
  if (due.length === 0) return
  const snapshots = due.flatMap(({ id }) => handoverOfSnapshotId(id) ?? []).map(handoverRef)
  for (const ref of [NOTES_REF, REWRITE_REF, ...snapshots]) deleteRef(repo, ref)
  for (const ref of [MEMORY_REF, trackingRef(clone)]) emptyReflog(repo, ref)
  clearCache(repo)
  await clone.dropLocalCopies(due)
  strikeOff(repo, 'sweep', due)
}
