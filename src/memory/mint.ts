import { readHead } from '../git/work-tree.ts'
import { sha256 } from '../util/sha256.ts'
import type { Clone } from './clone.ts'
import type { Actor, NewEvent } from './event.ts'
import { randomId } from './local.ts'

/** This clone's person at the current code commit, working through the session if there is one. */
export function actorOf(clone: Clone, session?: { agent: string; name?: string }): Actor {
  const { name: author, email } = clone.person
  return { author, email, agent: session?.agent, session: session?.name, ...readHead(clone.repo) }
}

/** The text in `data` must already be redacted. */
export const newEvent = <Data>(actor: Actor, type: string, data: Data, id = randomId()): NewEvent<Data> => ({
  ...actor,
  id,
  type,
  time: new Date().toISOString(),
  data,
})

/** The id of an event that two clones could both derive. */
export const derivedId = (type: string, ...naturalKey: string[]): string =>
  sha256([type, ...naturalKey].join('\0')).toString('hex', 0, 8)
