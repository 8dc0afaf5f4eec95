import { uniqueBy } from '../util/collections.ts'
import { compareText } from '../util/text.ts'
import { DAY_MS } from '../util/time.ts'
import { dayOf, isSessionPath, SESSIONS, sessionPath } from './paths.ts'
import type { Projected } from './projected.ts'
import { openProjection, type Projection } from './projection.ts'
import { parseSession, parseSessionHeader, type Session, type SessionHeader } from './session-file.ts'
import type { Files, Snapshot } from './snapshot.ts'
import type { Table } from './table.ts'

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
    const session = isSessionPath(path) ? parseSessionHeader(path, text) : undefined
    return session ? [rowOf(session)] : []
  },
  keysOf: ({ name, email }) => [name, email.toLowerCase()],
}

const lastStartedFirst = (a: SessionRow, b: SessionRow) =>
  compareText(b.startedAt, a.startedAt) || compareText(a.name, b.name)

/** A session's path begins with the day that it started, so only one day at a time needs sorting. */
function* inOrderOfStart(rows: Projected<SessionRow>): Generator<SessionRow> {
  const seen = new Set<string>()
  const day: SessionRow[] = []
  const takeDay = () =>
    day
      .splice(0)
      .sort(lastStartedFirst)
      .filter(({ name }) => !seen.has(name) && seen.add(name))
  for (const [, [row]] of rows.files()) {
    if (!row) continue
    if (day[0] && dayOf(day[0].startedAt) !== dayOf(row.startedAt)) yield* takeDay()
    day.push(row)
  }
  yield* takeDay()
}

/** The stored sessions, the last started first. One is found by its name, and a person's by their address in lower case. */
export function sessionTable(memory: Snapshot, { mayLag = false } = {}): Table<SessionRow> {
  const { rows, count, tip } = openProjection(memory, SESSION_ROWS, { mayLag })
  return {
    size: count,
    tip,
    lags: tip !== memory.tip,
    find: (key) => uniqueBy(rows.find(key).sort(lastStartedFirst), ({ name }) => name),
    [Symbol.iterator]: () => inOrderOfStart(rows),
  }
}

/** All of them, which in a long history takes time. */
export const storedSessions = (memory: Snapshot): SessionRow[] => [...sessionTable(memory)]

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
