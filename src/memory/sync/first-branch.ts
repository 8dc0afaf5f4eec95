import { hasBranches, usualRemote } from '../../git/remote.ts'
import type { NetworkTimeouts } from '../../git/remote-run.ts'
import { setting } from '../../git/settings.ts'
import { UserError } from '../../util/errors.ts'
import type { Clone } from '../clone.ts'
import { memoryRemote } from '../remote.ts'

/** A forge makes the first branch that it gets its default one. Plain git on a disk does not. */

const OVER_A_NETWORK = /^(?!file:)[^/]{2,}:/
const NAMED_FOR_MEMORY = /memory|baton/i

export const isBranchOnForge = (clone: Clone): boolean =>
  clone.config['memory.remote_ref'].startsWith('refs/heads/') &&
  OVER_A_NETWORK.test(setting(clone.settings, `remote.${memoryRemote(clone)}.url`) ?? '')

/** Call it before the push that creates the memory's branch. On a remote of its own, the memory may come first. */
export async function refuseFirstBranch(clone: Clone, timeouts: NetworkTimeouts): Promise<void> {
  const remote = memoryRemote(clone)
  const isForCode = remote === usualRemote(clone.settings) && !NAMED_FOR_MEMORY.test(remote)
  if (!isForCode || !isBranchOnForge(clone) || (await hasBranches(clone.repo, remote, timeouts))) return
  throw new UserError(`${remote} has no branch yet, so the memory would become its default branch`, {
    hint: `Push your code first. If it is for the memory alone: git remote rename ${remote} memory && baton init --share memory`,
  })
}
