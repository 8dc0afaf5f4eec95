import { uniqueBy } from '../util/collections.ts'
import { compareText } from '../util/text.ts'
import { DAY_MS } from '../util/time.ts'
import { isSessionPath, SESSIONS, sessionPath } from './paths.ts'
import { type Projection, readProjection } from './projection.ts'
import { parseSession, type Session, type SessionHeader } from './session-file.ts'
import type { Files, Snapshot } from './snapshot.ts'
import { readTable, type Table } from './table.ts'

/** The sessions at or under these paths. */
export const readSessions = (files: Files, ...paths: string[]): Session[] =>
  [...files.readAll(...paths)].flatMap(([path, text]) => (isSessionPath(path) && parseSession(path, text)) || [])

/** What a listing needs, kept small because there is one for every session. */
export type SessionRow = Pick<
  SessionHeader,
  'name' | 'id' | 'agent' | 'author' | 'email' | 'branch' | 'startedAt' | 'endedAt' | 'title' | 'automation' | 'errand'
>

export function rowOf(session: SessionRow): SessionRow {
  const { name, id, agent, author, email, branch, startedAt, endedAt, title, automation, errand } = session
  return { name, id, agent, author, email, branch, startedAt, endedAt, title, automation, errand }
}

const SESSION_ROWS: Projection<SessionRow> = {
  name: 'sessions-2',
  folders: [SESSIONS],
  rowsOf(path, text) {
    const session = isSessionPath(path) ? parseSession(path, text) : undefined
    return session ? [rowOf(session)] : []
  },
}

/** Every stored session, the last started first. */
export function storedSessions(memory: Snapshot): SessionRow[] {
  const rows = readProjection(memory, SESSION_ROWS).sort(
    (a, b) => compareText(b.startedAt, a.startedAt) || compareText(a.name, b.name),
  )

  return uniqueBy(rows, ({ name }) => name)
}

/** The same by name, for a reader that wants only a few. */
export const sessionTable = (memory: Snapshot, { mayLag = false } = {}): Table<SessionRow> =>
  readTable(
    memory,
    { name: 'session-table-2', rowsOf: storedSessions, keysOf: ({ name }) => [name] },
    mayLag ? SESSION_ROWS.name : undefined,
  )

export const readSession = (files: Files, row: Pick<SessionRow, 'name' | 'startedAt'>): Session | undefined =>
  readSessions(files, sessionPath(row.name, row.startedAt))[0]

/** The sessions that these events belong to. Most started that day or the one before, which spares the full listing. */
export function readSessionsNamed(memory: Snapshot, events: readonly { session: string; time: string }[]): Session[] {
  const dayBefore = (time: string) => new Date(Date.parse(time) - DAY_MS).toISOString()
  const likely = events.flatMap(({ session, time }) => [
    sessionPath(session, time),
    sessionPath(session, dayBefore(time)),
  ])
  const found = readSessions(memory, ...new Set(likely))
  const missing = new Set(
    events.map(({ session }) => session).filter((name) => !found.some((each) => each.name === name)),
  )
  const rows = missing.size > 0 ? [...missing].flatMap(sessionTable(memory).find) : []
  return [...found, ...readSessions(memory, ...rows.map(({ name, startedAt }) => sessionPath(name, startedAt)))]
}
