import { pickUp } from '../handover/pickup.ts'
import { currentSession } from '../sessions/current.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { syncOptions } from './shell/sync-options.ts'

export const pickup: Action = async (args) => {
  const clone = await openClone()
  const request = { name: args.operands[0], branch: args.text('branch'), current: currentSession(clone.repo) }
  return pickUp(clone, request, syncOptions(args))
}
