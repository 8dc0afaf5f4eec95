import { isPartialClone } from '../../git/history.ts'
import { deleteRef, emptyReflog, readRefs } from '../../git/refs.ts'
import { fetchMissing, fetchRef, RemoteError, remoteNames } from '../../git/remote.ts'
import type { NetworkTimeouts } from '../../git/remote-run.ts'
import { UserError } from '../../util/errors.ts'
import type { Clone } from '../clone.ts'
import { readTips, type Tips } from '../intake.ts'
import { DEFAULT_REF, kindOfTip, memoryRemote, trackingRef } from '../remote.ts'
import { recordAnswer } from './state.ts'

const notMemory = (clone: Clone, where: string) =>
  new UserError(`${clone.config['memory.remote_ref']} ${where} holds something other than a Baton memory`, {
    hint: 'Set memory.remote_ref to a ref that holds no code.',
  })

/** Call it before any fetch, which would move the user's own tracking ref for that branch. */
function refuseCodeBranch(clone: Clone): void {
  const ref = clone.config['memory.remote_ref']
  if (ref === DEFAULT_REF) return
  for (const [name, tip] of readRefs(clone.repo, [ref, trackingRef(clone)])) {
    if (name !== ref && name !== trackingRef(clone)) continue
    if (kindOfTip(clone, tip) === 'foreign') throw notMemory(clone, name === ref ? 'here' : `on ${memoryRemote(clone)}`)
  }
}

/** Brings the tracking ref up to date, with every object. It merges nothing. */
export async function fetchMemory(clone: Clone, timeouts: NetworkTimeouts): Promise<Tips> {
  const { repo, settings, config } = clone
  const remote = memoryRemote(clone)
  const into = trackingRef(clone)
  // Git would take an unknown name for a path or a URL.
  if (!remoteNames(settings).includes(remote)) throw new RemoteError(`this clone has no remote named ${remote}`)
  refuseCodeBranch(clone)

  const before = readTips(clone)
  const exists = await fetchRef(repo, remote, { from: config['memory.remote_ref'], into }, timeouts)
  if (!exists && before.theirs) deleteRef(repo, into)
  const { ours, theirs } = readTips(clone)
  if (theirs && theirs !== ours) {
    if (isPartialClone(settings)) await fetchMissing(repo, remote, { tip: theirs, complete: ours }, timeouts)
    if (kindOfTip(clone, theirs, ours) === 'foreign') {
      if (!before.theirs) deleteRef(repo, into)
      throw notMemory(clone, `on ${remote}`)
    }
  }
  // Its reflog would keep a history alive that a purge has replaced.
  if (theirs && before.theirs && theirs !== before.theirs) emptyReflog(repo, into)
  recordAnswer(clone)
  return { ours, theirs }
}
