import type { NewObjects } from '../../git/new-objects.ts'
import { signsCommits } from '../../git/settings.ts'
import type { Clone } from '../clone.ts'
import { commitMessage } from '../message.ts'

export interface UpkeepOptions {
  /** The commit is only for reading and no ref will reach it, so it is not signed. */
  preview?: boolean
  /** How long a lock or a signer may be waited for, if less than usual. */
  maxWaitMs?: number
}

/** A commit that records nothing new: a merge, or a step of a purge. */
export const upkeepCommit = (
  clone: Clone,
  objects: NewObjects,
  { subject, clock, tree, parents }: { subject: string; clock: number; tree: string; parents: readonly string[] },
  { preview, maxWaitMs }: UpkeepOptions,
): Promise<string> =>
  objects.commit({
    tree,
    parents,
    message: commitMessage({ subject }, [], clock),
    author: clone.person,
    sign: !preview && signsCommits(clone.settings),
    maxWaitMs,
  })
