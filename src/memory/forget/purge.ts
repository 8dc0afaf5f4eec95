import { NewObjects } from '../../git/new-objects.ts'
import { readRef } from '../../git/refs.ts'
import type { Clone } from '../clone.ts'
import { Draft } from '../draft.ts'
import { upkeepCommit } from '../merge/commit.ts'
import { INDEX_FILE, MEMORY_REF } from '../paths.ts'
import { Snapshot } from '../snapshot.ts'
import { untilSwapped, writeDraftTree } from '../swap.ts'
import { rewriteWithout } from './history.ts'
import { notePurges, pendingPurges, strikeOff } from './pending.ts'
import { sweepPurged } from './sweep.ts'
import { formatTombstone, purgesBeyond, readTombstones, type Tombstone, tombstonePath } from './tombstone.ts'

/** One move of the ref brings both the rewritten history and the tombstones that vouch for it. */
async function rewriteLocally(clone: Clone, asked: readonly Tombstone[]): Promise<boolean> {
  const { repo } = clone
  const ours = readRef(repo, MEMORY_REF)
  const purged = purgesBeyond(asked, readTombstones(new Snapshot(repo, ours)))
  if (!ours || purged.length === 0) return true
  const objects = new NewObjects(repo, clone.settings)
  const { tip, quotingItems } = await rewriteWithout(clone, objects, ours, purged)

  const draft = new Draft(clone, new Snapshot(repo, tip))
  for (const tombstone of [...purged, ...quotingItems]) {
    draft.write(tombstonePath(tombstone.id), formatTombstone(tombstone))
  }
  draft.remove(INDEX_FILE) // so that it is rendered again
  const tree = await writeDraftTree(clone, objects, draft)
  const subject = `memory: purge ${purged.map(({ id }) => id).join(', ')}`
  const commit = await upkeepCommit(clone, objects, { subject, clock: draft.clock, tree, parents: [tip] }, {})
  return objects.publish(MEMORY_REF, commit, ours)
}

/** Does all of the pending purges that needs no network. */
export async function finishPurges(clone: Clone): Promise<void> {
  const asked = pendingPurges(clone.repo, 'rewrite')
  if (asked.length > 0) {
    notePurges(clone.repo, 'sweep', asked)
    await untilSwapped(clone, () => rewriteLocally(clone, asked))
    strikeOff(clone.repo, 'rewrite', asked)
  }
  await sweepPurged(clone)
}
