import { readMemory } from '../memory/intake.ts'
import { showSession } from '../recall/describe.ts'
import { previousSession, recoverSession } from '../recall/recover.ts'
import { currentSession } from '../sessions/current.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'

export const recover: Action = async (args) => {
  const clone = await openClone()
  const find = args.flag('previous') ? previousSession : recoverSession
  const memory = await readMemory(clone)
  const session = await find(clone, memory, currentSession(clone.repo))
  return { ...(await showSession(clone, memory, session)), page: true }
}
