import type { SyncOptions } from '../../memory/sync/sync.ts'
import type { Arguments } from './command.ts'
import { canAsk } from './confirm.ts'

export function syncOptions(args: Arguments): SyncOptions {
  const seconds = args.count('timeout')
  return { deadlineMs: seconds && seconds * 1000, mayPrompt: canAsk(args) }
}
