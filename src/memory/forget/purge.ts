import { NewObjects } from '../../git/new-objects.ts'
import { diffTrees } from '../../git/read-objects.ts'
import { readRef } from '../../git/refs.ts'
import type { Clone } from '../clone.ts'
import { Draft } from '../draft.ts'
import { upkeepCommit } from '../merge/commit.ts'
import { INDEX_FILE, INTENTS, MEMORY_REF } from '../paths.ts'
import { Snapshot } from '../snapshot.ts'
import { untilSwapped, writeDraftTree } from '../swap.ts'
import { isRendered } from './eraser.ts'
import { rewriteWithout } from './history.ts'
import { workflowOfPath } from './part-ids.ts'
import { notePurges, pendingPurges, strikeOff } from './pending.ts'
import { sweepPurged } from './sweep.ts'
import { formatTombstone, purgesBeyond, readTombstones, type Tombstone, tombstonePath } from './tombstone.ts'

/** The rewritten history and its tombstones are published together, so no tombstone claims a purge that is not done. */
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
  // Removing a rendered file has it rendered again, from the records as they now are.
  const changed = (diffTrees(repo, ours, tip) ?? []).map(({ path }) => path)
  const workflows = new Set(changed.flatMap((path) => workflowOfPath(path) ?? []))
  const states = [...workflows].map((id) => `${INTENTS}/${id}/state.md`)
  for (const path of [INDEX_FILE, ...changed.filter(isRendered), ...states]) draft.remove(path)
  const tree = await writeDraftTree(clone, objects, draft)
  const subject = `memory: purge ${purged.map(({ id }) => id).join(', ')}`
  const commit = await upkeepCommit(clone, objects, { subject, clock: draft.clock, tree, parents: [tip] }, {})
  return objects.publish(MEMORY_REF, commit, ours)
}

/** Does the steps of pending purges that need no network. */
export async function finishPurges(clone: Clone): Promise<void> {
  const asked = pendingPurges(clone.repo, 'rewrite')
  if (asked.length > 0) {
    notePurges(clone.repo, 'sweep', asked)
    await untilSwapped(clone, () => rewriteLocally(clone, asked))
    strikeOff(clone.repo, 'rewrite', asked)
  }
  await sweepPurged(clone)
}
