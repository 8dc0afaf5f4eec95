import { HARNESSES } from '../harness/registry.ts'
import type { Clone } from '../memory/clone.ts'
import { MEMORY_REF } from '../memory/paths.ts'
import { isBy } from '../memory/person.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { notFetched } from '../memory/sync/state.ts'
import { lastActiveSession } from '../sessions/current.ts'
import { glanceAt } from '../sessions/glance.ts'
import { type Known, knownSessions } from '../sessions/known.ts'
import { isPrivate } from '../sessions/private.ts'
import { clearedSessions } from '../sessions/seen.ts'
import { isSameSession, type SessionRef } from '../sessions/session-ref.ts'
import { isCaptured } from '../sessions/sources.ts'
import { findVisitors } from '../sessions/visits/find.ts'
import { ranInOtherWorktree } from '../sessions/worktrees.ts'
import { messageOf, UserError } from '../util/errors.ts'
import { recency } from '../util/time.ts'
import { addWarning } from '../util/warnings.ts'
import { type Loaded, loadSession } from './load.ts'

/**
 * When the session was last active. Agents also write to a transcript for bookkeeping, so the
 * last message's time is preferred.
 */
function activeAt(clone: Clone, { stored, source }: Known): number {
  return source && !(stored && isCaptured(clone.repo, source)) ? source.modifiedAt : Date.parse(stored?.endedAt ?? '')
}

/**
 * This worktree's first, and then the last active first. A transcript on this machine is this person's, whatever
 * address they had when it was stored.
 */
async function ownSessions(clone: Clone, memory: Snapshot): Promise<Known[]> {
  await findVisitors(clone).catch((error) => addWarning(`The folders above were not searched: ${messageOf(error)}`))
  const isElsewhere = await ranInOtherWorktree(clone.repo)
  return (await knownSessions(clone, memory))
    .filter(({ stored, source }) => source || (stored && isBy(stored, clone.person)))
    .map((session) => ({ session, away: Number(isElsewhere(session)), at: recency(activeAt(clone, session)) }))
    .sort((a, b) => a.away - b.away || b.at - a.at)
    .map(({ session }) => session)
}

/** The likeliest first: what was cleared in this terminal, then what is over, then what is open in another. */
async function candidates(clone: Clone, own: readonly Known[], current: SessionRef | undefined): Promise<Known[]> {
  const formats = current ? await Promise.all(HARNESSES.map((harness) => harness.transcripts())) : []
  const open = new Set(formats.flatMap((format) => format.openSessions?.(process.env) ?? []))
  const cleared = clearedSessions(clone.repo, current).flatMap(
    (ref) => own.find((session) => isSameSession(session, ref)) ?? [],
  )
  // A private session comes back only to the terminal that it was cleared in.
  const others = own.filter((session) => !session.source || !isPrivate(clone.repo, session))
  const ordered = [...cleared, ...others.filter(({ id }) => !open.has(id)), ...others.filter(({ id }) => open.has(id))]
  return ordered.filter((session) => !isSameSession(session, current))
}

async function contentOf(clone: Clone, { stored, source }: Known): Promise<'work' | 'errand' | 'nothing'> {
  if (stored && !stored.errand) return 'work'
  // What was stored as an errand may have been resumed since.
  if (!source || (stored && isCaptured(clone.repo, source))) return stored ? 'errand' : 'nothing'
  try {
    const { row, hasContent } = await glanceAt(clone, source)
    if (!hasContent) return 'nothing'
    return row.errand ? 'errand' : 'work'
  } catch (error) {
    addWarning(`Skipped ${source.path}: ${messageOf(error)}`)
    return 'nothing'
  }
}

async function nothingFound(clone: Clone, what: string): Promise<UserError> {
  const places = await Promise.all(
    HARNESSES.map(async (harness) => (await harness.transcripts()).searchPath(process.env)),
  )
  return new UserError(`There is no ${what} of yours (${clone.person.email}) for ${clone.repo.root}.`, {
    hint:
      notFetched(clone) ?? `Looked in ${[MEMORY_REF, ...places].join(', ')}. For teammates' sessions, see: baton list`,
  })
}

/**
 * This person's most recent session with real content, other than the one that is asking.
 * A machine's errand counts only if it was cleared in this terminal, or if there is nothing else.
 */
export async function recoverSession(clone: Clone, memory: Snapshot, current: SessionRef | undefined): Promise<Loaded> {
  const cleared = clearedSessions(clone.repo, current)
  let errand: Known | undefined
  for (const session of await candidates(clone, await ownSessions(clone, memory), current)) {
    const content = await contentOf(clone, session)
    if (content === 'nothing') continue
    if (content === 'work' || cleared.some((ref) => isSameSession(session, ref)))
      return loadSession(clone, memory, session)
    errand ??= session
  }
  if (errand) return loadSession(clone, memory, errand)
  throw await nothingFound(clone, 'earlier session')
}

/** The session before the current one, whatever it holds. Outside a session, the latest counts as current. */
export async function previousSession(
  clone: Clone,
  memory: Snapshot,
  current: SessionRef | undefined,
): Promise<Loaded> {
  const own = await ownSessions(clone, memory)
  const opening = lastActiveSession(clone.repo)
  // An agent writes no transcript until the first prompt.
  const isUnwritten = opening && !own.some((session) => isSameSession(session, opening))
  const [previous] = await candidates(clone, own, current ?? (isUnwritten ? opening : own[0]))
  if (!previous) throw await nothingFound(clone, 'previous session')
  return loadSession(clone, memory, previous)
}
