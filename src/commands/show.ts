import { takeIn } from '../memory/intake.ts'
import { openClone } from '../sessions/open-clone.ts'
import { describeSession } from '../sessions/quote.ts'
import { knownSessions, pickSession } from '../sessions/recall/known.ts'
import { loadSession } from '../sessions/recall/load.ts'
import type { Action } from './shell/command.ts'

export const show: Action = async ({ operands: [typed = ''] }) => {
  const clone = await openClone()
  const memory = await takeIn(clone)
  const session = await loadSession(clone, memory, pickSession(await knownSessions(clone, memory), typed))
  return { json: session, text: describeSession(session), page: true }
}
