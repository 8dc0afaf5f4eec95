import { isPartialClone, treeOf } from '../git/history.ts'
import { isAncestor, readRef, resolveCommit } from '../git/refs.ts'
import { fetchMissing, fetchRef, pushCommit, RemoteError } from '../git/remote.ts'
import { readMessages } from '../git/work/snapshot.ts'
import { readHead } from '../git/work-tree.ts'
import type { Clone } from '../memory/clone.ts'
import { type Handover, handoverRef } from '../memory/handovers.ts'
import { cloneId } from '../memory/local.ts'
import { type SyncOptions, timeoutsOf } from '../memory/sync/sync.ts'
import { messageOf, UserError } from '../util/errors.ts'
import { oneLine } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { codeRemotes, writeCommit } from './transport.ts'

// Of two people who pick up at once, one must win before either changes a file. Each tries to add an empty commit
// to the handover's ref, and the remote accepts only the first. The work stays there until it has been restored.

const CLAIM_MINUTES = 10

/** Where the handover's ref was found, and at which commit. */
interface Fetched {
  remote?: string
  tip?: string
}

const claimSubject = (clone: Clone) => `Claimed by clone ${cloneId(clone.repo)}`

/** Undefined if no remote has the ref. */
async function fetchFromAny(clone: Clone, { data, branch }: Handover, options: SyncOptions) {
  const ref = handoverRef(data.name)
  let failure: RemoteError | undefined
  for (const remote of codeRemotes(clone, branch).all) {
    try {
      if (await fetchRef(clone.repo, remote, { from: ref, into: ref }, timeoutsOf(options))) return remote
    } catch (error) {
      if (!(error instanceof RemoteError)) throw error
      failure ??= error
    }
  }
  if (failure) throw failure
  return undefined
}

/** With `isResuming` it uses the copy that was fetched before, even if the remote's has gone. */
export async function fetchWork(
  clone: Clone,
  handover: Handover,
  isResuming: boolean,
  options: SyncOptions,
): Promise<Fetched> {
  const { repo } = clone
  const { name, snapshot, pushed } = handover.data
  const isHere = resolveCommit(repo, snapshot) !== undefined
  if (!pushed) {
    if (isHere) return {}
    throw new UserError(`The code of ${name} never left ${handover.author}'s clone.`, {
      hint: 'They can send it by running `baton handover` again from a clone that shares.',
    })
  }
  let remote: string | undefined
  try {
    remote = await fetchFromAny(clone, handover, options)
  } catch (error) {
    if (!(error instanceof RemoteError)) throw error
    if (!isHere) throw new UserError(`The code of ${name} was not fetched: ${messageOf(error)}.`)
    addWarning(`This goes by the copy in this clone: ${messageOf(error)}.`)
    return { remote: codeRemotes(clone, handover.branch).own }
  }
  if (!remote && isResuming && isHere) return {}
  if (!remote) {
    throw new UserError(`The code of ${name} is on none of this clone's remotes.`, {
      hint: 'Someone has picked it up, it was cancelled, or it went to a remote that this clone does not have.',
    })
  }
  const tip = readRef(repo, handoverRef(name))
  if (!tip || !isAncestor(repo, snapshot, tip))
    throw new UserError(`${handoverRef(name)} on ${remote} does not hold what ${handover.author} handed over.`)
  if (isPartialClone(clone.settings))
    await fetchMissing(repo, remote, { tip, complete: readHead(repo).commit }, timeoutsOf(options))
  return { remote, tip }
}

/**
 * Throws if someone else claimed it first. If this clone may not push to the remote, the pickup
 * goes on without a claim.
 */
export async function claim(clone: Clone, { data }: Handover, fetched: Fetched, options: SyncOptions): Promise<void> {
  const { remote, tip } = fetched
  if (!remote || !tip) return
  const [last] = tip === data.snapshot ? [] : readMessages(clone.repo, ['--max-count=1', tip])
  if (last?.message.startsWith(claimSubject(clone))) return
  const lost = (who: string) =>
    new UserError(`${data.name} is being picked up by ${who}, so nothing was changed here.`, {
      hint: `If they do not finish, it is free again in ${CLAIM_MINUTES} minutes.`,
    })
  if (last && Math.abs(Date.now() - last.committedAt) < CLAIM_MINUTES * 60_000) throw lost(oneLine(last.author))
  const commit = await writeCommit(clone, treeOf(clone.repo, tip), tip, claimSubject(clone))
  const update = { commit, ref: handoverRef(data.name), replacing: tip }
  const isWon = await pushCommit(clone.repo, remote, update, timeoutsOf(options)).catch((error: unknown) => {
    if (!(error instanceof RemoteError)) throw error
    return true
  })
  if (!isWon) throw lost('someone else')
}
