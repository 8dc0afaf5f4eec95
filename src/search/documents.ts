import { type AuditEvent, ordered, parseLog } from '../memory/event.ts'
import { isForgottenItem } from '../memory/forget/items.ts'
import { handoversOf } from '../memory/handovers.ts'
import {
  DAY_LOG,
  DECISION_LOG,
  HANDOVER_LOG,
  INDEX_LOG,
  INTENTS,
  isLogPath,
  isSessionPath,
  isUnder,
  SESSIONS,
} from '../memory/paths.ts'
import { DIARY_ENTRY, decisionsOf, diaryOf, memoryLinesOf, withReason } from '../memory/recorded.ts'
import { parseSession, type Session } from '../memory/session-file.ts'
import { plainText } from '../util/text.ts'

/** What can be searched, and which files of the branch it comes from. */

export const SEARCHED_FOLDERS = [SESSIONS, INDEX_LOG, DECISION_LOG, DAY_LOG, HANDOVER_LOG, INTENTS]

export interface Origin {
  author: string
  email: string
  agent?: string
  branch?: string
}

export interface Document extends Origin {
  kind: 'session' | 'decision' | 'memory' | 'diary' | 'handover' | 'artifact'
  /** A session's name, an event's id or an artifact's path on the branch. */
  id: string
  /** Missing for an artifact that no event names. */
  time?: string
  title?: string
  lines: { text: string; section?: string }[]
  /** The files of the project that it edited or concerns. */
  files: string[]
  /** The record that it is made from, if that holds items, as an artifact or a handover does not. A session's lines are its items, in order. */
  source?: { session: Session } | { event: AuditEvent }
}

/**
 * The file or folder that is indexed as one, because its documents depend on nothing outside it:
 * one clone's log may remove another's memory line, and an intent's log says who saved its artifacts.
 */
export function unitOf(path: string): string {
  if (isUnder(path, INDEX_LOG)) return INDEX_LOG
  return isUnder(path, INTENTS) ? path.split('/', 2).join('/') : path
}

export function documentsOfEvents(events: readonly AuditEvent[]): Document[] {
  const stored = new Map(events.map((event) => [event.id, event]))
  function document(kind: Document['kind'], event: AuditEvent, text: string): Document {
    const { id, time, author, email, agent, branch } = event
    const source = { event: stored.get(id) ?? event }
    return { kind, id, time, author, email, agent, branch, lines: [{ text }], files: [], source }
  }
  return [
    ...memoryLinesOf(events).map((event) => document('memory', event, event.data.text)),
    ...diaryOf(events).map((event) => document('diary', event, event.data.text)),
    ...decisionsOf(events).map((event) => ({
      ...document('decision', event, withReason(event.data)),
      files: event.data.files ?? [],
    })),
    ...handoversOf(events).flatMap(({ id, time, author, email, agent, branch, data }): Document[] => {
      const { name: title, message: text, files } = data
      return text ? [{ kind: 'handover', id, time, author, email, agent, branch, title, lines: [{ text }], files }] : []
    }),
  ]
}

export function documentOfSession(session: Session): Document {
  const { name, title, endedAt, author, email, agent, branch, files, items } = session
  const origin = { author, email, agent, branch }
  return { kind: 'session', id: name, time: endedAt, ...origin, title, lines: items, files, source: { session } }
}

function documentsOfSession(path: string, text: string, forgotten: Set<string>): Document[] {
  const session = parseSession(path, text)
  if (!session) return []
  const items = session.items.filter((item) => !isForgottenItem(session.name, item, forgotten))
  return [documentOfSession({ ...session, items })]
}

function documentsOfIntent(folder: string, texts: Map<string, string>, events: readonly AuditEvent[]): Document[] {
  const saves = events.filter(({ type, data }) => type === 'artifact.saved' && typeof data.path === 'string')
  const lastSaves = new Map(saves.map((event) => [`${folder}/${event.data.path}`, event]))
  return [...texts].flatMap(([path, text]): Document[] => {
    const inside = path.slice(folder.length + 1)
    if (/^(audit\/|state\.md$|workflow\.yaml$)/.test(inside) || text.includes('\0')) return []
    const { time, author = '', email = '', agent, branch } = lastSaves.get(path) ?? {}
    const lines = plainText(text)
      .split('\n')
      .flatMap((line) => (line.trim() ? { text: line } : []))
    return [{ kind: 'artifact', id: path, time, author, email, agent, branch, title: inside, lines, files: [] }]
  })
}

/** The same files always give the same documents, in the same order. */
export function documentsOf(unit: string, texts: Map<string, string>, forgotten = new Set<string>()): Document[] {
  if (isSessionPath(unit)) return texts.has(unit) ? documentsOfSession(unit, texts.get(unit) ?? '', forgotten) : []
  // Most day logs hold only the life cycle of sessions.
  if (isUnder(unit, DAY_LOG) && !texts.get(unit)?.includes(DIARY_ENTRY)) return []
  const events = ordered([...texts].flatMap(([path, text]) => (isLogPath(path) ? parseLog(path, text) : [])))
  return isUnder(unit, INTENTS) ? documentsOfIntent(unit, texts, events) : documentsOfEvents(events)
}

/** Files by the unit that they belong to. */
export function byUnit<Value>(files: Iterable<readonly [string, Value]>): Map<string, Map<string, Value>> {
  const units = new Map<string, Map<string, Value>>()
  for (const [path, value] of files) {
    const unit = unitOf(path)
    units.set(unit, (units.get(unit) ?? new Map()).set(path, value))
  }
  return units
}
