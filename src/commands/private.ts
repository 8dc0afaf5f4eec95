import { readMemory } from '../memory/intake.ts'
import { currentSession, lastActiveSession, named } from '../sessions/current.ts'
import { knownSessions, pickSession } from '../sessions/known.ts'
import { setPrivate } from '../sessions/private.ts'
import { recentlySeen } from '../sessions/seen.ts'
import { findSources } from '../sessions/sources.ts'
import { UserError } from '../util/errors.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'

const OPEN_SESSIONS = 20

export const keepPrivate: Action = async (args) => {
  const clone = await openClone()
  const { repo } = clone
  const [typed] = args.operands
  const known = await knownSessions(clone, await readMemory(clone))
  // A session that has only just started has no transcript yet, so it is known only from its hooks.
  const unwritten = recentlySeen(repo, OPEN_SESSIONS)
    .map(named)
    .filter(({ name }) => !known.some((each) => each.name === name))
  const session = typed
    ? pickSession([...known, ...unwritten], typed)
    : (currentSession(repo) ?? lastActiveSession(repo) ?? (await findSources(repo))[0])
  if (!session)
    throw new UserError('There is no session here to keep private.', {
      hint: 'Start an agent with BATON_DISABLE=1 to keep its session out.',
    })

  const kept = !args.flag('off')
  setPrivate(repo, session, kept)
  const { name, id, agent } = named(session)
  const stored = known.some((each) => each.name === name && each.stored)
  const lines = [kept ? `${name} is private, and will not be captured.` : `${name} may be captured again.`]
  if (kept && stored) lines.push(`Part of it is already stored. To take that back: baton forget ${name} --purge`)
  return { json: { name, id, agent, private: kept, stored }, text: lines.join('\n') }
}
