import { describeObjects } from '../git/read-objects.ts'
import { isAncestor, readRef } from '../git/refs.ts'
import { messageOf } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { readCache, writeCache } from './cache.ts'
import type { Clone } from './clone.ts'
import { pendingPurges } from './forget/pending.ts'
import { MEMORY_REF } from './paths.ts'
import { kindOfTip, trackingRef } from './remote.ts'
import { Snapshot } from './snapshot.ts'

interface IntakeOptions {
  /** Move no ref and wait on no signer, as hooks and reports must. The result still includes what was fetched. */
  readOnly?: boolean
}

export interface Tips {
  ours?: string
  /** The remote's memory, as last fetched. */
  theirs?: string
}

export function readTips(clone: Clone): Tips {
  return { ours: readRef(clone.repo, MEMORY_REF), theirs: readRef(clone.repo, trackingRef(clone)) }
}

/** The merge of a pair of tips, cached so that it is worked out only once. */
interface CachedMerge extends Tips {
  both: string
}

const JOINED = 'joined-1'

function remembered({ repo }: Clone, { ours, theirs }: Tips): string | undefined {
  const joined = readCache<CachedMerge>(repo, JOINED)
  if (!joined || joined.ours !== ours || joined.theirs !== theirs) return undefined
  // No ref reaches a merge that was made only for reading, so `git gc` may have pruned it.
  const isHere = [ours, theirs].includes(joined.both) || describeObjects(repo, [joined.both])[0]
  return isHere ? joined.both : undefined
}

/** The task's result, or undefined with a warning: a read must work where nothing can be written. */
async function orWarning<T>(what: string, task: () => Promise<T>): Promise<T | undefined> {
  try {
    return await task()
  } catch (error) {
    addWarning(`${what}: ${messageOf(error)}`)
    return undefined
  }
}

async function join(clone: Clone, ours: string | undefined, theirs: string, readOnly: boolean) {
  const { repo } = clone
  const known = remembered(clone, { ours, theirs })
  if (known && (readOnly || known === ours)) return known
  if (!known && ours && isAncestor(repo, theirs, ours)) return ours
  const kind = known ? 'memory' : kindOfTip(clone, theirs, ours)
  if (kind === 'foreign') addWarning(`${trackingRef(clone)} is not a Baton memory, and is ignored.`)
  if (kind !== 'memory') return ours

  const merging = () => import('./merge/advance.ts')
  const failed = `What was fetched to ${trackingRef(clone)} is not merged yet`
  const advanced = readOnly
    ? undefined
    : await orWarning(failed, async () => (await merging()).advanceTo(clone, theirs))
  const both =
    advanced ??
    known ??
    (ours ? await orWarning(failed, async () => (await merging()).previewMerge(clone, ours, theirs)) : theirs)
  if (both) writeCache(repo, JOINED, { ours: advanced ?? ours, theirs, both } satisfies CachedMerge)
  return both ?? (ours && !isAncestor(repo, ours, theirs) ? ours : theirs)
}

/** The memory, merged with whatever `git fetch` has brought. It never uses the network. */
export async function readMemory(clone: Clone, { readOnly = false }: IntakeOptions = {}): Promise<Snapshot> {
  const { repo } = clone
  if (!readOnly && pendingPurges(repo, 'rewrite').length + pendingPurges(repo, 'sweep').length > 0) {
    await orWarning('A purge is not finished', async () => (await import('./forget/purge.ts')).finishPurges(clone))
  }
  const { ours, theirs } = readTips(clone)
  return new Snapshot(repo, !theirs || theirs === ours ? ours : await join(clone, ours, theirs, readOnly))
}
