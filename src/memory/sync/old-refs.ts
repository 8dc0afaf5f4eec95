import { deleteRef, readRef } from '../../git/refs.ts'
import { pushCommit, RemoteError } from '../../git/remote.ts'
import type { NetworkTimeouts } from '../../git/remote-run.ts'
import { UserError } from '../../util/errors.ts'
import type { Clone } from '../clone.ts'
import { advanceTo } from '../merge/advance.ts'
import { DEFAULT_REF, kindOfTip, memoryRemote, trackingRef } from '../remote.ts'
import { fetchMemory } from './fetch.ts'
import { recordAnswer, usedRefs } from './state.ts'

/** The refs that held the memory on the remote before `memory.remote_ref` moved. */

export interface OldRef {
  ref: string
  tip: string
}

const using = (clone: Clone, ref: string): Clone => ({
  ...clone,
  config: { ...clone.config, 'memory.remote_ref': ref },
})

/** Those that the remote still has. It is asked only about a ref at which this clone has seen a memory. */
export async function fetchOldRefs(clone: Clone, timeouts: NetworkTimeouts): Promise<OldRef[]> {
  const found: OldRef[] = []
  for (const ref of new Set([DEFAULT_REF, ...usedRefs(clone.repo)])) {
    const before = using(clone, ref)
    const seen = ref !== clone.config['memory.remote_ref'] && readRef(clone.repo, trackingRef(before))
    if (!seen || kindOfTip(before, seen) === 'foreign') continue
    const { theirs } = await fetchMemory(before, timeouts)
    recordAnswer(clone)
    if (theirs) found.push({ ref, tip: theirs })
  }
  return found
}

/** A teammate whose setting has not moved yet may have pushed there. */
export async function mergeOldRefs(clone: Clone, olds: readonly OldRef[]): Promise<void> {
  for (const { tip } of olds) await advanceTo(clone, tip)
}

/** Only once its records are at the new ref. It stays if someone has pushed to it since it was fetched. */
export async function removeOldRef(clone: Clone, { ref, tip }: OldRef, timeouts: NetworkTimeouts): Promise<void> {
  const remote = memoryRemote(clone)
  const isGone = await pushCommit(clone.repo, remote, { commit: '', ref, replacing: tip }, timeouts).catch(
    (cause: unknown) => {
      if (!(cause instanceof RemoteError)) throw cause
      throw new UserError(`The memory is synced, but ${ref} was not removed: ${cause.message}.`, { cause })
    },
  )
  if (!isGone) throw new UserError(`Someone has just pushed to ${ref}, so it was not removed.`, { hint: 'Try again.' })
  deleteRef(clone.repo, trackingRef(using(clone, ref)))
}
