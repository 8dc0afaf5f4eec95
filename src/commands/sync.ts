import { RemoteError } from '../git/remote.ts'
import type { Clone } from '../memory/clone.ts'
import { readTips } from '../memory/intake.ts'
import { memoryRemote } from '../memory/remote.ts'
import { fetchMemory } from '../memory/sync/fetch.ts'
import { planSync } from '../memory/sync/preview.ts'
import { type SyncOptions, timeoutsOf } from '../memory/sync/sync.ts'
import { messageOf } from '../util/errors.ts'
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

export const sync: Action = async (args) => {
  const clone = await openClone()
  announce(`Contacting ${memoryRemote(clone)}…`)
  if (args.flag('dryRun')) return dryRun(clone, syncOptions(args))
  const { line: message, changed: _, ...outcome } = await syncWithLinks(clone, syncOptions(args))
  const json = { ...outcome, message }
  if (outcome.status !== 'failed') return { json, text: message }
  warn(message)
  return { json, text: '', exitCode: 1 }
}
