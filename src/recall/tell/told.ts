import { appendFileSync } from 'node:fs'
import type { Repo } from '../../git/repo.ts'
import { localPath, newestFiles, randomId } from '../../memory/local.ts'
import { type SessionRef, sessionKey } from '../../sessions/session-ref.ts'
import { makeFolder, readJsonLines } from '../../util/files.ts'

/**
 * What each session has been told, in a log that holds none of the text. Hooks run side by side, so each appends
 * what it means to say and then reads the log again: a point belongs to the first line that has it.
 */

export type Occasion = 'brief' | 'prompt' | 'file'

/** One context window. A subagent has its own, inside its parent's session. */
export interface Reader extends SessionRef {
  subagent?: string
}

export interface Point {
  /** The same for the same words, from whichever record. */
  key: string
  id: string
  characters: number
}

interface LogLine {
  event: Occasion | 'compacted'
  time: string
  session: SessionRef
  subagent?: string
  /** Tells a hook its own line. */
  token: string
  points: Point[]
  /** The names of the sessions that a brief told of. */
  sessions?: string[]
  /** The files that were looked up, and the memory's tip at the time. */
  files?: string[]
  tip?: string
}

const logPath = (repo: Repo, session: SessionRef) => localPath(repo, 'told', sessionKey(session))

const linesAt = (path: string) =>
  readJsonLines(path).filter((line): line is LogLine => Array.isArray((line as LogLine | undefined)?.points))

function append(
  repo: Repo,
  { agent, id, subagent }: Reader,
  fields: Pick<LogLine, 'event' | 'points' | 'sessions' | 'files' | 'tip'>,
) {
  const line: LogLine = {
    ...fields,
    time: new Date().toISOString(),
    session: { agent, id },
    subagent,
    token: randomId(),
  }
  makeFolder(localPath(repo, 'told'))
  // The line break comes first, so that a line that a full disk tore costs only itself.
  appendFileSync(logPath(repo, line.session), `\n${JSON.stringify(line)}`)
  return line.token
}

/** The lines whose text is still in the reader's context. */
function inContext(lines: readonly LogLine[], { subagent }: Reader): LogLine[] {
  const own = lines.filter((line) => line.subagent === subagent)
  return own.slice(1 + own.findLastIndex(({ event }) => event === 'compacted'))
}

const bare = ({ key, id, characters }: Point): Point => ({ key, id, characters })

const keysIn = (lines: readonly LogLine[]) => new Set(lines.flatMap(({ points }) => points.map(({ key }) => key)))

export interface Told {
  keys: ReadonlySet<string>
  wasBriefed: boolean
  /** The names of the sessions that the brief told of. */
  briefed: string[]
  wasCompacted: boolean
  /** The files that the session has read or edited, the last first. */
  touched: string[]
  hasLookedUp(file: string, tip: string | undefined): boolean
}

export function readTold(repo: Repo, reader: Reader): Told {
  const all = linesAt(logPath(repo, reader))
  const current = inContext(all, reader)
  return {
    keys: keysIn(current),
    wasBriefed: current.some(({ event }) => event === 'brief'),
    briefed: current.flatMap(({ sessions = [] }) => sessions),
    wasCompacted: all.some(({ event }) => event === 'compacted'),
    touched: [...new Set(all.flatMap(({ files = [] }) => files).reverse())],
    hasLookedUp: (file, tip) => current.some((line) => line.tip === tip && line.files?.includes(file)),
  }
}

/** Notes the points as told, and returns those that no other hook came first with. */
export function claim<Each extends Point>(
  repo: Repo,
  reader: Reader,
  event: 'prompt' | 'file',
  wanted: readonly Each[],
): Each[] {
  const token = append(repo, reader, { event, points: wanted.map(bare) })
  const lines = inContext(linesAt(logPath(repo, reader)), reader)
  const taken = keysIn(
    lines.slice(
      0,
      Math.max(
        0,
        lines.findIndex((line) => line.token === token),
      ),
    ),
  )
  return wanted.filter(({ key }) => !taken.has(key))
}

/** It never throws, since a brief is worth giving even where nothing can be written. */
export function noteBriefed(repo: Repo, session: SessionRef, points: readonly Point[] = [], sessions?: string[]): void {
  try {
    append(repo, session, { event: 'brief', points: points.map(bare), sessions })
  } catch {} // the hook's other writes report the cause
}

export function noteLookedUp(repo: Repo, reader: Reader, files: string[], tip: string | undefined): void {
  append(repo, reader, { event: 'file', points: [], files, tip })
}

/** What was told before is gone from the context, and may be told again. */
export function noteCompacted(repo: Repo, session: SessionRef): void {
  append(repo, session, { event: 'compacted', points: [] })
}

export interface Injection {
  occasion: Occasion
  time: string
  /** Of the quoted lines. */
  characters: number
  ids: string[]
}

export interface Injected {
  session: SessionRef
  /** Oldest first. */
  injections: Injection[]
}

/** What this session was given, or with no session the one that hooks last spoke to. */
export function readInjected(repo: Repo, session: SessionRef | undefined): Injected | undefined {
  const [path] = session ? [logPath(repo, session)] : newestFiles(repo, 'told')
  const lines = path ? linesAt(path) : []
  const injections = lines.flatMap((line, at): Injection[] => {
    const { event, time } = line
    if (event === 'compacted' || line.points.length === 0) return []
    const taken =
      event === 'brief'
        ? new Set()
        : keysIn(inContext(lines.slice(0, at), { ...line.session, subagent: line.subagent }))
    const won = line.points.filter(({ key }) => !taken.has(key))
    const characters = won.reduce((sum, point) => sum + point.characters, 0)
    return won.length > 0 ? [{ occasion: event, time, characters, ids: won.map(({ id }) => id) }] : []
  })
  return lines[0] && { session: lines[0].session, injections }
}
