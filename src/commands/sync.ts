import { RemoteError } from '../git/remote.ts'
import type { Clone } from '../memory/clone.ts'
import { readTips } from '../memory/intake.ts'
import { memoryRemote, sharedRemote } from '../memory/remote.ts'
import { fetchMemory } from '../memory/sync/fetch.ts'
import { fetchOldRefs, mergeOldRefs, removeOldRef } from '../memory/sync/old-refs.ts'
import { planSync } from '../memory/sync/preview.ts'
import { NOT_SHARING, type SyncOptions, timeoutsOf } from '../memory/sync/sync.ts'
import { messageOf, UsageError, UserError } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { openClone } from '../worker/open-clone.ts'
import { syncWithLinks } from '../worker/sync-with-links.ts'
import type { Action, Report } from './shell/command.ts'
import { syncOptions } from './shell/sync-options.ts'
import { announce, warn } from './shell/terminal.ts'
import { describePlan } from './sync-plan.ts'

async function dryRun(clone: Clone, options: SyncOptions): Promise<Report> {
  const tips = await fetchMemory(clone, timeoutsOf(options)).catch((error: unknown) => {
    if (!(error instanceof RemoteError)) throw error
    addWarning(`This goes by the last fetch: ${messageOf(error)}.`)
    return readTips(clone)
  })
  const plan = await planSync(clone, tips)
  return { json: plan, text: describePlan(plan) }
}

/** The sync itself has succeeded, so a failure here is only a warning. */
async function remainingOldRefs(clone: Clone, options: SyncOptions): Promise<string[]> {
  const olds = await fetchOldRefs(clone, timeoutsOf(options)).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error
    addWarning(`The memory's old ref was not checked: ${error.message}.`)
    return []
  })
  return olds.map(({ ref }) => ref)
}

export const sync: Action = async (args) => {
  const clone = await openClone()
  const [remote, options, isRemoving] = [memoryRemote(clone), syncOptions(args), args.flag('removeOldRef')]
  if (isRemoving && args.flag('dryRun')) throw new UsageError('Give --dry-run or --remove-old-ref, not both.')
  if (isRemoving && !sharedRemote(clone)) throw new UserError(NOT_SHARING)
  announce(`Contacting ${remote}…`)
  if (args.flag('dryRun')) return dryRun(clone, options)
  const removed = isRemoving ? await fetchOldRefs(clone, timeoutsOf(options)) : []
  await mergeOldRefs(clone, removed)
  const { line: message, changed: _, ...outcome } = await syncWithLinks(clone, options)
  if (outcome.status === 'failed') {
    warn(message)
    return { json: { ...outcome, message }, text: '', exitCode: 1 }
  }
  for (const old of removed) await removeOldRef(clone, old, timeoutsOf(options))
  const oldRefs = outcome.status === 'synced' ? await remainingOldRefs(clone, options) : []
  const lines = [
    message,
    ...removed.map(({ ref }) => `Merged ${ref}, and removed it from ${remote}.`),
    ...(isRemoving && removed.length === 0 ? [`This clone knows of no old ref on ${remote}.`] : []),
    ...oldRefs.map(
      (ref) =>
        `${remote} still has the memory's old ref, ${ref}. To merge it and remove it: baton sync --remove-old-ref`,
    ),
  ]
  const moved = { oldRefs, removedRefs: removed.map(({ ref }) => ref) }
  const json = { ...outcome, message, ...(oldRefs.length + removed.length > 0 ? moved : {}) }
  return { json, text: lines.join('\n') }
}
