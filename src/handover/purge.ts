import { addedText } from '../git/work/added-text.ts'
import type { Clone } from '../memory/clone.ts'
import { handoverOfSnapshotId } from '../memory/forget/part-ids.ts'
import type { Phrase } from '../memory/forget/phrase.ts'
import { eventTarget, type Target } from '../memory/forget/targets.ts'
import type { Tombstone } from '../memory/forget/tombstone.ts'
import { readHandovers } from '../memory/handovers.ts'
import { sharedRemote } from '../memory/remote.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import type { SyncOptions } from '../memory/sync/sync.ts'
import { codeRemotes, remoteOf, removeRef } from './transport.ts'

/** A handover's work is in a ref of its own, outside the memory, so a purge deals with it here. */

/** One holds the staged changes, and one the files. */
const SNAPSHOT_COMMITS = 2

/** The waiting handovers whose work holds the phrase, as far as this clone has that work. */
export function snapshotsHolding({ repo }: Clone, memory: Snapshot, phrase: Phrase): Target[] {
  return readHandovers(memory).flatMap((handover) => {
    const { name, snapshot, commitCount } = handover.data
    if (handover.ended) return []
    const lines = phrase.linesIn(addedText(repo, snapshot, SNAPSHOT_COMMITS + commitCount))
    if (lines.every((line) => line.endsWith(`handover ${name}`))) return []
    return { ...eventTarget(handover), text: `${name}, with all the work that it carries` }
  })
}

/** Removes the refs that these tombstones name, here and on the remote. False means that the remote still has one. */
export async function removeSnapshots(
  clone: Clone,
  memory: Snapshot,
  tombstones: readonly Tombstone[],
  options: SyncOptions,
): Promise<boolean> {
  let isGone = true
  for (const name of tombstones.flatMap(({ id }) => handoverOfSnapshotId(id) ?? [])) {
    const handover = readHandovers(memory).find(({ data }) => data.name === name)
    // A handover that was hidden earlier no longer tells where it went.
    const remote = handover ? remoteOf(clone, handover) : sharedRemote(clone) && codeRemotes(clone, undefined).own
    if (!(await removeRef(clone, name, remote, options))) isGone = false
  }
  return isGone
}
