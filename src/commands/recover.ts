import { takeIn } from '../memory/intake.ts'
import { currentSession } from '../sessions/current.ts'
import { openClone } from '../sessions/open-clone.ts'
import { describeSession } from '../sessions/quote.ts'
import { previousSession, recoverSession } from '../sessions/recall/recover.ts'
import type { Action } from './shell/command.ts'

export const recover: Action = async (args) => {
  const clone = await openClone()
  const find = args.flag('previous') ? previousSession : recoverSession
  const session = await find(clone, await takeIn(clone), currentSession(clone.repo))
  return { json: session, text: describeSession(session), page: true }
}
