import { takeIn } from '../memory/intake.ts'
import { currentSession } from '../sessions/current.ts'
import { openClone } from '../sessions/open-clone.ts'
import { describeAsItStands } from '../sessions/recall/describe.ts'
import { previousSession, recoverSession } from '../sessions/recall/recover.ts'
import type { Action } from './shell/command.ts'

export const recover: Action = async (args) => {
  const clone = await openClone()
  const find = args.flag('previous') ? previousSession : recoverSession
  const memory = await takeIn(clone)
  const session = await find(clone, memory, currentSession(clone.repo))
  return { json: session, text: await describeAsItStands(clone, memory, session), page: true }
}
