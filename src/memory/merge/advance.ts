import { NewObjects } from '../../git/new-objects.ts'
import { isAncestor, readRef } from '../../git/refs.ts'
import type { Clone } from '../clone.ts'
import { notePurges } from '../forget/pending.ts'
import { sweepPurged } from '../forget/sweep.ts'
import { purgesBeyond, readTombstones } from '../forget/tombstone.ts'
import { MEMORY_REF } from '../paths.ts'
import { Snapshot } from '../snapshot.ts'
import { untilSwapped } from '../swap.ts'
import type { Tip } from './records.ts'
import { type Merge, mergeTips } from './tips.ts'

export const memoryAt = ({ repo }: Clone, tip: string): Tip => new Snapshot(repo, tip) as Tip

/** A commit that shows both sides. No ref reaches it. */
export async function previewMerge(clone: Clone, ours: string, theirs: string): Promise<string> {
  const objects = new NewObjects(clone.repo, clone.settings)
  return (await mergeTips(clone, objects, memoryAt(clone, ours), memoryAt(clone, theirs), { preview: true })).tip
}

/** Moves this clone's memory to a commit that also holds theirs, and returns that commit. */
export async function advanceTo(clone: Clone, theirs: string, maxWaitMs?: number): Promise<string> {
  const { repo } = clone
  const attempt = async () => {
    const ours = readRef(repo, MEMORY_REF)
    if (ours && isAncestor(repo, theirs, ours)) return ours
    const objects = new NewObjects(repo, clone.settings)
    const fetched = memoryAt(clone, theirs)
    const { tip, purges }: Merge = ours
      ? await mergeTips(clone, objects, memoryAt(clone, ours), fetched, { maxWaitMs })
      : { tip: theirs, purges: purgesBeyond(readTombstones(fetched), []) }
    notePurges(repo, 'sweep', purges)
    return (tip === ours || (await objects.publish(MEMORY_REF, tip, ours))) && tip
  }
  const tip = await untilSwapped(clone, attempt, maxWaitMs)
  await sweepPurged(clone)
  return tip
}
