import { isAncestor, readRefs, swapRef } from '../git/refs.ts'
import { setting } from '../git/settings.ts'
import { addWarning } from '../warnings.ts'
import type { Clone } from './clone.ts'
import { formatOf } from './format.ts'
import { MEMORY_REF } from './paths.ts'
import { Snapshot } from './snapshot.ts'

/** The one remote that this clone shares with, if it shares. */
export const sharedRemote = (clone: Clone): string | undefined => setting(clone.settings, 'baton.remote') || undefined

/** The remote that memory is read from. */
export const sourceRemote = (clone: Clone): string => sharedRemote(clone) ?? 'origin'

/** Where a fetch leaves the remote's memory. */
export function trackingRef(clone: Clone): string {
  const ref = clone.config['memory.remote_ref']
  const branch = /^refs\/heads\/(.+)/.exec(ref)?.[1]
  const remote = sourceRemote(clone)
  return branch ? `refs/remotes/${remote}/${branch}` : `refs/baton/remotes/${remote}/${ref.slice('refs/'.length)}`
}

export interface IntakeOptions {
  /** Move no ref and wait on no signer, as hooks and reports must. The result still includes what was fetched. */
  readOnly?: boolean
}

/** The memory, with whatever `git fetch` has brought taken in. It never uses the network. */
export async function takeIn(clone: Clone, { readOnly = false }: IntakeOptions = {}): Promise<Snapshot> {
  const { repo } = clone
  const refs = readRefs(repo, [MEMORY_REF, trackingRef(clone)])
  const ours = refs.get(MEMORY_REF)
  const theirs = refs.get(trackingRef(clone))
  if (!theirs || theirs === ours || (ours && !isAncestor(repo, ours, theirs))) return new Snapshot(repo, ours)

  const fetched = new Snapshot(repo, theirs)
  if (formatOf(fetched) === undefined) {
    addWarning(`${trackingRef(clone)} is not a Baton memory, and is ignored.`)
    return new Snapshot(repo, ours)
  }
  if (!readOnly) swapRef(repo, MEMORY_REF, theirs, ours)
  return fetched
}
