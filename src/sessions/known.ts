import type { Clone } from '../memory/clone.ts'
import { type SessionRow, storedSessions } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { UserError } from '../util/errors.ts'
import { type NamedSession, named } from './current.ts'
import { findSources, type Source } from './sources.ts'

/** A session that is in the memory, on this machine, or both. */
export interface Known extends NamedSession {
  stored?: SessionRow
  source?: Source
}

export const unforgotten = (memory: Snapshot, sources: readonly Source[]): Source[] => {
  const forgotten = sources.length > 0 ? memory.forgotten() : new Set()
  return sources.filter((source) => !forgotten.has(named(source).name))
}

/** Every stored session, the last started first, and then those that exist only here. None that was forgotten. */
export async function knownSessions(clone: Clone, memory: Snapshot): Promise<Known[]> {
  const local = new Map((await findSources(clone.repo)).map((source) => [named(source).name, source]))
  const known = storedSessions(memory).map((stored): Known => {
    const source = local.get(stored.name)
    local.delete(stored.name)
    return { name: stored.name, id: stored.id, agent: stored.agent, stored, source }
  })
  return [...known, ...unforgotten(memory, [...local.values()]).map((source) => ({ ...named(source), source }))]
}

const SHOWN_MATCHES = 5

/** The session with this name, this id or this unique prefix of either. */
export function pickSession<Each extends NamedSession>(sessions: readonly Each[], typed: string): Each {
  const exact = sessions.filter(({ name, id }) => name === typed || id === typed)
  const found =
    exact.length > 0 ? exact : sessions.filter(({ name, id }) => name.startsWith(typed) || id.startsWith(typed))
  const [first, second] = typed ? found : []
  if (!first) throw new UserError(`There is no session "${typed}".`, { hint: 'See the sessions with: baton list' })
  if (!second) return first
  const names = found.slice(0, SHOWN_MATCHES).map(({ name }) => name)
  throw new UserError(`"${typed}" matches ${found.length} sessions.`, {
    hint: `Give more of one, such as: ${names.join(', ')}`,
  })
}
