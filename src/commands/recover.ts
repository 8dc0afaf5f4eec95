import { readMemory } from '../memory/intake.ts'
import { showSession } from '../recall/describe.ts'
import { previousSession, recoverSession } from '../recall/recover.ts'
import { assertCovers } from '../sessions/coverage.ts'
import { currentSession } from '../sessions/current.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'

export const recover: Action = async (args) => {
  const clone = await openClone()
  const find = args.flag('previous') ? previousSession : recoverSession
  const current = currentSession(clone.repo)
  assertCovers(clone.repo, current)
  const memory = await readMemory(clone)
  const session = await find(clone, memory, current)
  return { ...(await showSession(clone, memory, session)), page: true }
}
