import { KEYS } from '../config/keys.ts'
import { isPartialClone, missingObjects, rootCommits } from '../git/history.ts'
import { remoteNames, usualRemote } from '../git/remote.ts'
import { setting } from '../git/settings.ts'
import type { Clone } from './clone.ts'
import { formatOf } from './format.ts'
import { FORMAT_FILE } from './paths.ts'
import { Snapshot } from './snapshot.ts'

/** Where this clone's memory comes from and goes to. */

export const SHARING_KEY = 'baton.remote'
export const DEFAULT_REF = KEYS['memory.remote_ref'].fallback

/** The one remote that this clone shares with, if it shares. */
export const sharedRemote = (clone: Clone): string | undefined => setting(clone.settings, SHARING_KEY) || undefined

/** The remote that memory is read from. */
export const memoryRemote = (clone: Clone): string =>
  sharedRemote(clone) ?? usualRemote(clone.settings) ?? remoteNames(clone.settings)[0] ?? 'origin'

/** Where a fetch leaves the remote's memory. */
export function trackingRef(clone: Clone, remote = memoryRemote(clone)): string {
  const ref = clone.config['memory.remote_ref']
  const branch = /^refs\/heads\/(.+)/.exec(ref)?.[1]
  return branch ? `refs/remotes/${remote}/${branch}` : `refs/baton/remotes/${remote}/${ref.slice('refs/'.length)}`
}

/** What a commit is: a memory that is all here, one of which a partial clone lacks objects, or something else. */
export function kindOfTip(clone: Clone, tip: string, complete?: string): 'memory' | 'incomplete' | 'foreign' {
  const { repo, settings, config } = clone
  const isPartial = isPartialClone(settings)
  const memory = new Snapshot(repo, tip)
  // Checking the tip alone gives a blobless clone its answer without a walk through the history.
  if (isPartial && missingObjects(repo, tip, complete, 1).length > 0) return 'incomplete'
  if (formatOf(memory) === undefined) return 'foreign'
  // The root commit must have baton.yaml. Anyone can add that file to a code branch and point the
  // configuration at it, but not change its root.
  const isFounded = (root: string) => new Snapshot(repo, root).list(FORMAT_FILE).size > 0
  if (config['memory.remote_ref'] !== DEFAULT_REF && !rootCommits(repo, tip).every(isFounded)) return 'foreign'
  return isPartial && missingObjects(repo, tip, complete).length > 0 ? 'incomplete' : 'memory'
}
