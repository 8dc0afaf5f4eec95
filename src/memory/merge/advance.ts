import { NewObjects } from '../../git/new-objects.ts'
import { isAncestor, readRef } from '../../git/refs.ts'
import type { Clone } from '../clone.ts'
import { notePurges } from '../forget/pending.ts'
import { sweepPurged } from '../forget/sweep.ts'
import { purgesBeyond, readTombstones } from '../forget/tombstone.ts'
import { MEMORY_REF } from '../paths.ts'
import { Snapshot } from '../snapshot.ts'
import { untilSwapped } from '../swap.ts'
import { tidyObjects } from '../tidy.ts'
import type { Tip } from './records.ts'
import { type Merge, mergeTips } from './tips.ts'

const TIME_TO_TIDY_MS = 5000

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
    if (tip === ours) return tip
    if (!(await objects.publish(MEMORY_REF, tip, ours))) return false
    // Git leaves the objects of a small fetch loose. A sync with a deadline has no time for them.
    if (maxWaitMs === undefined || maxWaitMs > TIME_TO_TIDY_MS) tidyObjects(repo)
    return tip
  }
  const tip = await untilSwapped(clone, attempt, maxWaitMs)
  await sweepPurged(clone)
  return tip
}
