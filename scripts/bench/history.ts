import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { type Item, type Section, textsOf } from '../../src/conversation/summary.ts'
import { logLinesOf } from '../../src/memory/daily.ts'
import { type AuditEvent, formatEvent } from '../../src/memory/event.ts'
import { FOUNDING_FILES } from '../../src/memory/format.ts'
import { textId } from '../../src/memory/item-ids.ts'
import { COMMIT_LINKED } from '../../src/memory/links.ts'
import { commitMessage } from '../../src/memory/message.ts'
import { derivedId } from '../../src/memory/mint.ts'
import { dailyPath, dayOf, sessionPath } from '../../src/memory/paths.ts'
import { DECISION_RECORDED, DIARY_ENTRY, logOf, MEMORY_LINE_ADDED } from '../../src/memory/recorded.ts'
import { formatDay } from '../../src/memory/render.ts'
import { formatSession, type Session } from '../../src/memory/session-file.ts'
import { sessionName } from '../../src/memory/session-name.ts'
import { Prose } from './prose.ts'
import type { Workplace } from './workplace.ts'

/** A team of eight at 30 sessions a day. Each session has one code commit and five events. */

const PEOPLE = ['Alice', 'Bob', 'Carol', 'Dan', 'Erin', 'Frank', 'Grace', 'Hugo']
const SESSION_GAP_MS = 86_400_000 / 30
const ITEMS: [Section, number][] = [
  ['Goal', 2],
  ['Next steps', 3],
  ['Instructions', 6],
  ['Decisions', 4],
  ['Dead ends', 2],
  ['Progress', 18],
  ['Context', 3],
]
const MEMORY_BRANCH = 'refs/heads/baton/memory'
const MB = 2 ** 20
const NOW = Date.now()

const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`
const file = (path: string, text: string) => `M 100644 inline ${path}\n${data(text)}`
const header = (ref: string, { author, email, endedAt }: Session, message: string, mark = '') =>
  `commit ${ref}\n${mark}committer ${author} <${email}> ${Math.floor(Date.parse(endedAt) / 1000)} +0000\n${data(message)}`

const itemsOf = (prose: Prose): Item[] =>
  ITEMS.flatMap(([section, length]) =>
    Array.from({ length }, (_, at): Item => {
      const text = section === 'Decisions' ? prose.decision() : prose.sentence()
      return { section, text, turn: at + 1, speaker: 'agent', rank: at + 1 }
    }),
  )

/** Without its items, since those of a long history would not fit in memory. */
function sessionAt(number: number, count: number, prose: Prose): Session {
  const author = PEOPLE[number % PEOPLE.length] ?? ''
  const started = NOW - (count - number) * SESSION_GAP_MS
  const id = `session-${number}`
  return {
    ...{
      name: sessionName('claude-code', id),
      id,
      agent: 'claude-code',
      author,
      email: `${author.toLowerCase()}@example.com`,
    },
    ...{
      startedAt: new Date(started).toISOString(),
      endedAt: new Date(started + 60_000).toISOString(),
      branch: 'main',
    },
    ...{ title: `Rework ${prose.words(7)}`, distiller: 'offline', records: 400, revision: 1 },
    files: [prose.path(), prose.path(), prose.path()],
    items: [],
  }
}

async function fastImport(place: Workplace, stream: Iterable<string | Buffer>, ...options: string[]): Promise<void> {
  const args = ['-c', 'core.compression=1', 'fast-import', '--quiet', '--depth=10', ...options]
  const git = spawn('git', args, { cwd: place.dir, env: place.env, stdio: ['pipe', 'inherit', 'inherit'] })
  const [[status]] = await Promise.all([once(git, 'exit'), pipeline(stream, git.stdin)])
  if (status !== 0) throw new Error(`git fast-import failed in ${place.dir}.`)
}

/** The ballast is in the history and not in the checkout. */
function* codeStream(sessions: readonly Session[], ballastMb: number): Generator<string | Buffer> {
  for (const [at, session] of sessions.entries()) {
    const files = session.files.map((path) => file(path, `export const owner = '${session.name}'\n`))
    yield header('refs/heads/main', session, session.title, `mark :${at + 1}\n`) + files.join('')
    for (let piece = 0; at === 0 && piece < ballastMb; piece++) {
      yield* [`M 100644 inline ballast/${piece}\ndata ${MB}\n`, randomBytes(MB), '\n']
    }
    if (at === 1) yield 'D ballast\n'
  }
}

/** Returns the commit of each session. */
async function writeCode(place: Workplace, sessions: readonly Session[], ballastMb: number): Promise<string[]> {
  const marks = place.path('marks')
  await fastImport(place, codeStream(sessions, ballastMb), `--export-marks=${marks}`)
  const ids = new Map(
    readFileSync(marks, 'utf8')
      .split('\n')
      .map((line) => line.split(' ') as [string, string]),
  )
  return sessions.map((_, at) => ids.get(`:${at + 1}`) ?? '')
}

function eventsOf(session: Session, number: number, commit: string | undefined, prose: Prose): AuditEvent[] {
  const { name, author, email, agent, branch, title, files } = session
  const decisions = textsOf(session.items, 'Decisions')
    .slice(0, 2)
    .map((text) => ({ id: textId(name, text), text, inferred: true }))
  const recorded: [string, AuditEvent['data']] =
    number % 50 === 0
      ? [MEMORY_LINE_ADDED, { text: prose.sentence() }]
      : number % 2
        ? [DIARY_ENTRY, { text: prose.sentence() }]
        : [DECISION_RECORDED, { text: prose.decision(), why: prose.words(9), files }]
  const happened: [string, AuditEvent['data']][] = [
    ['session.started', { cause: 'startup' }],
    ['session.compacted', {}],
    recorded,
    [COMMIT_LINKED, { via: 'session', title, request: title, files, decisions }],
    ['session.ended', { cause: 'other' }],
  ]
  const envelope = { time: session.startedAt, author, email, agent, session: name, commit, branch }
  return happened.map(([type, data], at) => ({
    ...envelope,
    id: derivedId(type, name),
    type,
    clock: number * 5 + at + 1,
    data,
  }))
}

/** A commit for each session. The daily log is rendered once a day, which spares the most costly tree. */
function* memoryStream(sessions: readonly Session[], commits: readonly string[], prose: Prose): Generator<string> {
  const logs = new Map<string, string>()
  const cloneIds = new Map(PEOPLE.map((person) => [person, derivedId('clone', person).slice(0, 12)]))
  let today = { sessions: [] as Session[], events: [] as AuditEvent[] }
  for (const [number, bare] of sessions.entries()) {
    const session = { ...bare, items: itemsOf(prose) }
    const day = dayOf(session.startedAt)
    const events = eventsOf(session, number, commits[number], prose)
    today.sessions.push(session)
    today.events.push(...events)
    const files = new Map(Object.entries(number === 0 ? FOUNDING_FILES : {}))
    for (const event of events) {
      const path = `${logOf(event)}/${cloneIds.get(event.author)}.jsonl`
      logs.set(path, `${logs.get(path) ?? ''}${formatEvent(event)}\n`)
      files.set(path, logs.get(path) ?? '')
    }
    files.set(sessionPath(session.name, session.startedAt), formatSession(session))
    if (day !== dayOf(sessions[number + 1]?.startedAt ?? '')) {
      files.set(dailyPath(day), formatDay(day, logLinesOf(today.sessions, today.events)))
      today = { sessions: [], events: [] }
    }
    const message = commitMessage({ subject: `session: ${session.title}` }, events, (number + 1) * 5)
    yield header(MEMORY_BRANCH, session, message) + [...files].map(([path, text]) => file(path, text)).join('')
  }
}

/** Fills a bare repository, as a remote would hold it. */
export async function writeHistory(place: Workplace, count: number, ballastMb: number): Promise<void> {
  const prose = new Prose(count)
  const sessions = Array.from({ length: count }, (_, number) => sessionAt(number, count, prose))
  place.git('init', '-q', '--bare')
  await fastImport(place, memoryStream(sessions, await writeCode(place, sessions, ballastMb), prose))
}
