import { refreshLinks } from '../capture/refresh-links.ts'
import { pushUrls } from '../git/remote.ts'
import { describeTarget, findTarget } from '../knowledge/forget-target.ts'
import type { Clone } from '../memory/clone.ts'
import type { Target } from '../memory/forget/find.ts'
import { purge } from '../memory/forget/forget.ts'
import { hide } from '../memory/forget/hide.ts'
import { outOfReach } from '../memory/forget/reach.ts'
import { takeIn } from '../memory/intake.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { sharedRemote } from '../memory/source.ts'
import { openClone } from '../worker/open-clone.ts'
import { drainQueue } from '../worker/worker.ts'
import type { Action, Arguments, Report } from './shell/command.ts'
import { declined } from './shell/confirm.ts'
import { syncOptions } from './shell/sync-options.ts'
import { warn } from './shell/terminal.ts'

async function hideTarget(clone: Clone, target: Target): Promise<Report> {
  const { kind, id, text, tombstones } = target
  await hide(clone, tombstones)
  await refreshLinks(clone)
  const purged = tombstones.every((tombstone) => tombstone.purged)
  const lines = [
    kind === 'forgotten record' ? `${id} is already forgotten.` : `Forgot ${describeTarget(target)}`,
    sharedRemote(clone) && 'It goes for teammates with your next `git push` or `baton sync`.',
    !purged && `The history of the memory still holds it. To take it out: baton forget --purge ${id}`,
  ]
  return { json: { kind, id, text, purged }, text: lines.filter(Boolean).join('\n') }
}

async function purgeTarget(args: Arguments, clone: Clone, memory: Snapshot, target: Target): Promise<Report> {
  const { kind, id, text } = target
  const remote = sharedRemote(clone) ?? null
  const unreachable = outOfReach(clone, memory, target)
  const json = { kind, id, text, remote, unreachable }
  const preview = [
    `This purges ${describeTarget(target)}`,
    'It rewrites the history of the memory without it and without quotes of it, and cannot be undone.',
    remote
      ? `The new history replaces the one on ${remote} (${pushUrls(clone.repo, remote).join(', ')}) by a forced push.`
      : 'This clone does not share its memory, so no remote is changed.',
    'It cannot reach:',
    ...unreachable.map((what) => `  - ${what}`),
    'If it was a secret, change the secret.',
  ]
  const refusal = await declined(args, 'Purge it?', { text: preview.join('\n'), json })
  if (refusal) return refusal

  const outcome = await purge(clone, target.tombstones, syncOptions(args))
  await refreshLinks(clone)
  const isOnRemote = outcome?.status === 'synced' && outcome.unpurged.length === 0
  if (outcome && !isOnRemote) warn(outcome.line)
  return {
    json: { ...json, confirmed: true, purged: true, purgedOnRemote: isOnRemote },
    text: `\nPurged ${id} here${isOnRemote ? ` and on ${remote}` : outcome ? `, but not yet on ${remote}` : ''}.`,
    exitCode: outcome && !isOnRemote ? 1 : 0,
  }
}

export const forget: Action = async (args) => {
  const clone = await openClone()
  const isPurge = args.flag('purge')
  // Queued records are committed first, so that they can be forgotten too. A preview skips this,
  // as it must write nothing.
  if (!isPurge || args.flag('yes')) await drainQueue(clone.repo)
  const memory = await takeIn(clone, { readOnly: true })
  const target = await findTarget(clone, memory, args.operands.join(' '), isPurge)
  return isPurge ? purgeTarget(args, clone, memory, target) : hideTarget(clone, target)
}
