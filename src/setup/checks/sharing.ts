import { subjectsOf } from '../../git/history.ts'
import { isAncestor } from '../../git/refs.ts'
import { remoteNames } from '../../git/remote.ts'
import type { Clone } from '../../memory/clone.ts'
import { pendingPurges } from '../../memory/forget/pending.ts'
import { finishPurges } from '../../memory/forget/purge.ts'
import { purgesBeyond, readTombstones } from '../../memory/forget/tombstone.ts'
import { readTips } from '../../memory/intake.ts'
import { sharedRemote } from '../../memory/remote.ts'
import { Snapshot } from '../../memory/snapshot.ts'
import { notFetched, syncedTip } from '../../memory/sync/state.ts'
import { fetchAndMerge, type SyncOutcome, sync } from '../../memory/sync/sync.ts'
import { UserError } from '../../util/errors.ts'
import { plural } from '../../util/text.ts'
import type { Check, Finding } from '../check.ts'

function orThrow({ status, line }: SyncOutcome): void {
  if (status === 'failed') throw new UserError(line)
}

function ofRemote(clone: Clone, remote: string): Finding {
  const { repo } = clone
  if (!remoteNames(clone.settings).includes(remote)) {
    const hint = 'Add it again, or choose another with: baton init --share <remote>'
    return { level: 'problem', text: `The memory is shared with ${remote}, but no remote has that name.`, hint }
  }
  const { ours, theirs } = readTips(clone)
  if (!ours || (theirs && isAncestor(repo, ours, theirs)))
    return { level: 'ok', text: `Shared with ${remote}; nothing waits.` }

  const tombstonesAt = (tip?: string) => readTombstones(new Snapshot(repo, tip))
  const [unpurged] = ours === syncedTip(repo) && theirs ? purgesBeyond(tombstonesAt(ours), tombstonesAt(theirs)) : []
  if (unpurged) {
    const hint = `Allow forced pushes to its branch, then run: baton forget --purge ${unpurged.id}`
    return { level: 'warning', text: `The history on ${remote} still holds what was purged here.`, hint }
  }
  const waiting = Math.max(1, subjectsOf(repo, ours, theirs).length)
  return {
    level: 'warning',
    text: `Unsynced memory: ${plural(waiting, 'commit')} not yet on ${remote}.`,
    hint: 'Run `baton sync`.',
    fix: async () => orThrow(await sync(clone)),
  }
}

export const sharingCheck: Check = {
  name: 'sharing',
  ofClone(clone) {
    const findings: Finding[] = []
    if (pendingPurges(clone.repo, 'rewrite').length > 0) {
      findings.push({ level: 'warning', text: 'A purge was interrupted.', fix: () => finishPurges(clone) })
    }
    const text = notFetched(clone)
    if (text) findings.push({ level: 'warning', text, fix: async () => orThrow(await fetchAndMerge(clone)) })
    const remote = sharedRemote(clone)
    return [...findings, remote ? ofRemote(clone, remote) : { level: 'ok', text: 'Off: no memory is pushed.' }]
  },
}
