import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { warnIfNotFetched } from '../memory/sync/state.ts'
import { parseDay } from '../sessions/filter.ts'
import { type Known, knownSessions, pickSession } from '../sessions/known.ts'
import { UsageError } from '../util/errors.ts'
import { showSession } from './describe.ts'
import { loadSession } from './load.ts'

interface Shown {
  json: unknown
  text: string
}

async function showDay(clone: Clone, memory: Snapshot, date: string, inFull: boolean): Promise<Shown> {
  const { describeDay, readDay } = await import('./day.ts')
  const day = await readDay(clone, memory, date)
  if (!inFull) return { json: day, text: describeDay(day) }
  const known = await knownSessions(clone, memory)
  const local = day.entries.flatMap(({ id }) => known.find(({ name, source }) => source && name === id) ?? [])
  const shown = await Promise.all(local.map((session) => showConversation(clone, session)))
  return {
    json: { ...day, conversations: shown.map(({ json }) => json) },
    text: [describeDay(day), ...shown.map(({ text }) => text)].join('\n\n'),
  }
}

async function showConversation(clone: Clone, session: Known): Promise<Shown> {
  const { describeConversation, loadConversation } = await import('./conversation.ts')
  const json = await loadConversation(clone, session)
  return { json, text: describeConversation(json) }
}

interface ShowOptions {
  conversation?: boolean
  /** Ends each of a session's items in its id. */
  ids?: boolean
}

/** A day, a session or else one item. The first two as summaries, or with the conversations that are on this machine. */
export async function showRecord(
  clone: Clone,
  typed: string,
  { conversation = false, ids }: ShowOptions = {},
): Promise<Shown> {
  warnIfNotFetched(clone)
  const memory = await readMemory(clone)
  const day = parseDay(typed)
  if (day) return showDay(clone, memory, day, conversation)
  if (/^\d{4}-\d\d?-\d\d?$/.test(typed)) throw new UsageError(`"${typed}" is not a real date in the form YYYY-MM-DD.`)
  const sessions = await knownSessions(clone, memory)
  if (/^[0-9a-f]+$/.test(typed) && !sessions.some(({ name, id }) => name.startsWith(typed) || id.startsWith(typed))) {
    const { findItems, onlyItem } = await import('../knowledge/find-item.ts')
    const found = findItems(clone, memory, typed)
    const located = onlyItem(found, typed, found.length > 0 ? 'item' : 'session or item')
    if (!conversation) return (await import('./item.ts')).showItem(clone, memory, located)
    if (!located.item.session) throw new UsageError(`${typed} comes from no session, so it has no conversation.`)
    return showConversation(clone, pickSession(sessions, located.item.session))
  }
  const known = pickSession(sessions, typed)
  if (conversation) return showConversation(clone, known)
  return showSession(clone, memory, await loadSession(clone, memory, known), ids)
}
