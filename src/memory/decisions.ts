import { isConfidentDecision } from '../conversation/summary.ts'
import { compareText } from '../util/text.ts'
import { type AuditEvent, parseLog } from './event.ts'
import { idsOfItem } from './item-ids.ts'
import { DECISION_LOG, isLogPath, isSessionPath, SESSIONS } from './paths.ts'
import { readProjection } from './projection.ts'
import { decisionsOf } from './recorded.ts'
import { parseSession, type Session } from './session-file.ts'
import type { Snapshot } from './snapshot.ts'
import { readTable } from './table.ts'

/** A decision that someone recorded, or that was inferred from a session. */
export interface Decision {
  id: string
  /** Other ids by which an inferred decision may have been superseded. */
  aliases?: string[]
  text: string
  why?: string
  inferred: boolean
  /** For an inferred decision, the end of its session, which began at `startedAt`. */
  time: string
  startedAt?: string
  author: string
  email: string
  agent?: string
  session?: string
  branch?: string
  /** Where the code was when it was recorded. */
  commit?: string
  /** What was being edited: by its session if inferred, or else uncommitted at the time. */
  files: string[]
  supersedes?: string
}

export const recordedDecisions = (events: readonly AuditEvent[]): Decision[] =>
  decisionsOf(events).map(({ id, time, author, email, agent, session, branch, commit, data }) => {
    return {
      id,
      ...data,
      files: data.files ?? [],
      inferred: false,
      time,
      author,
      email,
      agent,
      session,
      branch,
      commit,
    }
  })

/** The last made first. */
export function inferredDecisions(session: Session): Decision[] {
  const { name, items, startedAt, endedAt, author, email, agent, branch, files } = session
  const shared = { inferred: true, startedAt, time: endedAt, author, email, agent, session: name, branch, files }
  return items
    .filter(isConfidentDecision)
    .map((item) => {
      const [id = '', ...aliases] = idsOfItem(name, item)
      return { id, aliases, text: item.text, why: item.why, ...shared }
    })
    .reverse()
}

export const newestFirst = (a: { time: string }, b: { time: string }): number => compareText(b.time, a.time)

function decisionsInFile(path: string, text: string): Decision[] {
  if (isLogPath(path)) return recordedDecisions(parseLog(path, text))
  const session = isSessionPath(path) ? parseSession(path, text) : undefined
  return session ? inferredDecisions(session) : []
}

function monthsOf(memory: Snapshot): string[] {
  const folders = [SESSIONS, DECISION_LOG].flatMap((top) => memory.children(top).map((year) => `${top}/${year}`))
  const months = folders.flatMap((year) => memory.children(year).map((month) => `${year.slice(-4)}/${month}`))
  return [...new Set(months)]
    .filter((month) => /^\d{4}\/\d\d$/.test(month))
    .sort()
    .reverse()
}

function decisionsInMonth(memory: Snapshot, month: string): Decision[] {
  const name = `decisions-${month.replace('/', '-')}-4`
  const folders = [`${SESSIONS}/${month}`, `${DECISION_LOG}/${month}`]
  const rows = readProjection(memory, { name, folders, rowsOf: decisionsInFile })
  return [...new Map(rows.map((decision) => [decision.id, decision])).values()].sort(newestFirst)
}

/** Every decision, a month at a time from the newest, so that a reader who stops early pays for no more. */
export function* decisionsByMonth(memory: Snapshot): Generator<Iterable<Decision>> {
  for (const month of readTable(memory, { name: 'months-1', rowsOf: monthsOf })) yield decisionsInMonth(memory, month)
}

export const allDecisions = (memory: Snapshot): Decision[] =>
  [...decisionsByMonth(memory)].flatMap((month) => [...month])

export type Supersession = [retired: string, by: string]

export const supersessionsAmong = (decisions: readonly Decision[]): Supersession[] =>
  decisions.flatMap(({ id, supersedes }): Supersession[] => (supersedes ? [[supersedes, id]] : []))

export const readSupersessions = (memory: Snapshot): Supersession[] =>
  readProjection(memory, {
    name: 'supersessions-2',
    folders: [DECISION_LOG],
    rowsOf: (path, text) => (text.includes('"supersedes"') ? supersessionsAmong(decisionsInFile(path, text)) : []),
  })
