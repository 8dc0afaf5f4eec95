import { NewObjects } from '../git/new-objects.ts'
import { deleteRef, readRefs } from '../git/refs.ts'
import { fetchRef, pushCommit, RemoteError } from '../git/remote.ts'
import { signsCommits } from '../git/settings.ts'
import { remotesFor } from '../git/work/branch.ts'
import type { Work } from '../git/work/snapshot.ts'
import type { Clone } from '../memory/clone.ts'
import type { Handover } from '../memory/handovers.ts'
import { HANDOVER_REFS, handoverRef } from '../memory/handovers.ts'
import { DEFAULT_REF, sharedRemote, trackingRef } from '../memory/remote.ts'
import { type SyncOptions, sync, timeoutsOf } from '../memory/sync/sync.ts'
import { messageOf } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'

/** How a handover travels: where its ref may go, how that is made and removed, and how teammates are told. */

function hasCode(clone: Clone, remote: string): boolean {
  const memories = [
    trackingRef(clone),
    DEFAULT_REF.replace('heads', `remotes/${remote}`),
    `refs/remotes/${remote}/HEAD`,
  ]
  return [...readRefs(clone.repo, [`refs/remotes/${remote}`]).keys()].some((ref) => !memories.includes(ref))
}

/** The remotes that hold this repository's code, the likeliest first. One that only takes the memory is not among them. */
export function codeRemotes(clone: Clone, branch: string | undefined): { own?: string; all: string[] } {
  const { pushed, all } = remotesFor(clone.settings, branch)
  const holders = all.filter((remote) => remote === pushed || hasCode(clone, remote))
  return { own: pushed ?? (holders.length === 1 ? holders[0] : undefined), all: holders }
}

export function writeCommit(clone: Clone, tree: string, parent: string | undefined, subject: string): Promise<string> {
  const isNamed = sharedRemote(clone) !== undefined
  return new NewObjects(clone.repo, clone.settings).commit({
    tree,
    parents: parent ? [parent] : [],
    message: `${subject}\n\n[skip ci]\n`,
    // A clone that does not share tells the remote nothing of who uses it.
    author: isNamed ? clone.person : { name: 'someone', email: 'baton@localhost' },
    sign: isNamed && signsCommits(clone.settings),
  })
}

export async function commitWork(clone: Clone, name: string, { base, staged, files }: Work): Promise<string> {
  const index = await writeCommit(clone, staged, base, `Staged changes of handover ${name}`)
  return writeCommit(clone, files, index, `Files of handover ${name}`)
}

/** Removes the ref from the remote, if one is given, and from here. False means that the remote still has it. */
export async function removeRef(
  clone: Clone,
  name: string,
  remote: string | undefined,
  options: SyncOptions,
): Promise<boolean> {
  const ref = handoverRef(name)
  const timeouts = timeoutsOf(options)
  let isGone = true
  try {
    // A push that removes a ref can lose a race with another that does.
    if (remote && !(await pushCommit(clone.repo, remote, { commit: '', ref }, timeouts))) {
      if (await fetchRef(clone.repo, remote, { from: ref, into: ref }, timeouts))
        throw new RemoteError(`it is locked on ${remote}`)
    }
  } catch (error) {
    if (!(error instanceof RemoteError)) throw error
    addWarning(`${ref} was not removed: ${messageOf(error)}. To remove it: git push ${remote} :${ref}`)
    isGone = false
  }
  deleteRef(clone.repo, ref)
  return isGone
}

export const remoteOf = (clone: Clone, { data, branch }: Handover) =>
  data.pushed ? codeRemotes(clone, branch).own : undefined

/** Syncs the memory if this clone shares. Returns a line to show if that failed. */
export async function shareMemory(clone: Clone, options: SyncOptions): Promise<string | undefined> {
  const outcome = sharedRemote(clone) ? await sync(clone, options) : undefined
  return outcome?.status === 'failed' ? outcome.line : undefined
}

/** Deletes the local refs of handovers that were taken or cancelled in another clone. */
export function dropEndedRefs({ repo }: Clone, handovers: readonly Handover[]): void {
  const refs = readRefs(repo, [HANDOVER_REFS])
  for (const { ended, data } of handovers) {
    if (ended && refs.get(handoverRef(data.name)) === data.snapshot) deleteRef(repo, handoverRef(data.name))
  }
}
