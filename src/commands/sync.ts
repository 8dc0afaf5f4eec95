import { messageOf } from '../errors.ts'
import { RemoteError } from '../git/remote.ts'
import type { Clone } from '../memory/clone.ts'
import { readTips } from '../memory/intake.ts'
import { sourceRemote } from '../memory/source.ts'
import { fetchMemory } from '../memory/sync/fetch.ts'
import { planSync } from '../memory/sync/preview.ts'
import { NOT_SHARING, patienceOf, type SyncOptions } from '../memory/sync/sync.ts'
import { syncWithLinks } from '../sessions/links/synced.ts'
import { openClone } from '../sessions/open-clone.ts'
import { plural } from '../text.ts'
import { addWarning } from '../warnings.ts'
import type { Arguments } from './shell/arguments.ts'
import type { Action, Report } from './shell/command.ts'
import { canAsk } from './shell/confirm.ts'
import { announce, warn } from './shell/terminal.ts'
import { bullets, describeOutgoing } from './sync-plan.ts'

export function syncOptions(args: Arguments): SyncOptions {
  const seconds = args.count('timeout')
  return { deadlineMs: seconds && seconds * 1000, mayPrompt: canAsk(args) }
}

async function dryRun(clone: Clone, options: SyncOptions): Promise<Report> {
  const tips = await fetchMemory(clone, patienceOf(options)).catch((error: unknown) => {
    if (!(error instanceof RemoteError)) throw error
    addWarning(`This goes by the last fetch: ${messageOf(error)}.`)
    return readTips(clone)
  })
  const plan = await planSync(clone, tips)
  const { incoming, remote } = plan
  const lines = [
    incoming.length > 0
      ? `To take from ${remote}, ${plural(incoming.length, 'commit')}:`
      : `Nothing to take from ${remote}.`,
    ...bullets(incoming),
    ...(plan.sharing ? describeOutgoing(plan) : [NOT_SHARING]),
    'This was a dry run: nothing was merged or pushed.',
  ]
  return { json: plan, text: lines.join('\n') }
}

export const sync: Action = async (args) => {
  const clone = await openClone()
  announce(`Contacting ${sourceRemote(clone)}…`)
  if (args.flag('dryRun')) return dryRun(clone, syncOptions(args))
  const { line: message, changed: _, ...outcome } = await syncWithLinks(clone, syncOptions(args))
  const json = { ...outcome, message }
  if (outcome.status !== 'failed') return { json, text: message }
  warn(message)
  return { json, text: '', exitCode: 1 }
}
