import * as z from 'zod/mini'
import { onDemand } from '../util/on-demand.ts'
import { type AuditEvent, inOrder, ofType, parseLog, readEvents } from './event.ts'
import { Identifier, Line, ObjectId } from './fields.ts'
import { forgottenIds } from './forgotten.ts'
import { DAY_LOG, dayLog, isLogPath } from './paths.ts'
import { openProjection, type Projection } from './projection.ts'
import type { Files, Snapshot } from './snapshot.ts'
import type { Table } from './table.ts'
import { readUnlinks, type Unlink, withoutUnlinked } from './unlinks.ts'

/** Which session made which code commit. */

export const COMMIT_LINKED = 'commit.linked'

/** The lines that a commit adds to one file, and the turns that wrote them. `src/links/lines.ts` has the notation. */
export const fileLinesSchema = () => z.object({ path: Line, ranges: z.string() })
export type FileLines = z.infer<ReturnType<typeof fileLinesSchema>>

const LinkData = onDemand(() =>
  z.object({
    /** The evidence: one of those in `src/links/outline.ts`, or if carried `rewrite`, `cherry-pick` or `squash`. */
    via: Identifier,
    /** It is only a guess, and so has no decisions and no lines. */
    likely: z.optional(z.boolean()),
    /** How many of the commit's telling lines the session changed, and how many there are. */
    matched: z.optional(z.tuple([z.int(), z.int()])),
    /** For the files in which the session wrote lines. Missing where that is unknown. */
    lines: z.optional(z.array(fileLinesSchema())),
    /** What was asked in the turns that wrote those lines, where that is not `request`. */
    asked: z.optional(z.array(z.object({ turn: z.int(), request: Line }))),
    model: z.optional(Line),
    /** The session's title, and what the user asked for. Both are empty while the conversation is unknown. */
    title: z._default(Line, ''),
    request: z._default(Line, ''),
    stage: z.optional(Line),
    intent: z.optional(Line),
    /** The commit that it was carried from. */
    from: z.optional(ObjectId),
    /** The first and the last turn that led to the commit. */
    turns: z.optional(z.tuple([z.int(), z.int()])),
    /** How many entries the last of those turns had by then. */
    entries: z.optional(z.int()),
    /** The commit's files. */
    files: z._default(z.array(Line), []),
    decisions: z._default(
      z.array(z.object({ id: Identifier, text: Line, why: z.optional(Line), inferred: z.boolean() })),
      [],
    ),
    /** These two identify a copy of the commit: a hash of its author and date, and its patch id. */
    authored: z.optional(Identifier),
    patch: z.optional(ObjectId),
  }),
)
export type LinkData = z.infer<typeof LinkData>
export type LinkedDecision = LinkData['decisions'][number]

export type LinkEvent = AuditEvent<LinkData> & { commit: string; session: string }

/** Kept small, because there is one for every commit. `readLinkEvents` has the rest. */
export interface Link extends Pick<LinkEvent, 'id' | 'clock' | 'time' | 'commit' | 'session'> {
  from?: string
  authored?: string
  patch?: string
  files: string[]
  /** Their ids. */
  decisions: string[]
}

export const linksAmong = (events: readonly AuditEvent[]): LinkEvent[] =>
  ofType(events, COMMIT_LINKED, LinkData).filter((event): event is LinkEvent => Boolean(event.commit && event.session))

/** Every link in one log, including those that a later one has replaced. */
export const linksInLog = (path: string, text: string): LinkEvent[] =>
  isLogPath(path) && text.includes(COMMIT_LINKED) ? linksAmong(parseLog(path, text)) : []

export function linkRow({
  id,
  clock,
  time,
  commit,
  session,
  data: { from, authored, patch, files, decisions },
}: LinkEvent): Link {
  return { id, clock, time, commit, session, from, authored, patch, files, decisions: decisions.map(({ id }) => id) }
}

export const keysOfLink = ({ commit, session, authored, decisions }: Link): string[] =>
  authored ? [commit, session, authored, ...decisions] : [commit, session, ...decisions]

const LINK_ROWS: Projection<Link> = {
  name: 'links-3',
  folders: [DAY_LOG],
  rowsOf: (path, text) => linksInLog(path, text).map(linkRow),
  keysOf: (link) => [...keysOfLink(link), link.id],
}

/** One link for each commit and session, oldest first. Of several, the last counts. */
function inForce(links: Link[], unlinks: readonly Unlink[], forgotten: ReadonlySet<string>): Link[] {
  const current = new Map<string, Link>()
  for (const link of withoutUnlinked(links.sort(inOrder), unlinks))
    if (!forgotten.has(link.session)) current.set(link.commit + link.session, link)
  return [...current.values()].filter(({ id }) => !forgotten.has(id))
}

/** The links in force, oldest first and by any of their keys. Its size is the number of commits that ever had one. */
export function linkTable(memory: Snapshot, { mayLag = false } = {}): Table<Link> {
  const { rows, count, tip } = openProjection(memory, LINK_ROWS, { mayLag })
  const unlinks = count > 0 ? readUnlinks(memory) : []
  const forgotten = count > 0 ? forgottenIds(memory) : new Set<string>()
  const unlinkedSessions = new Set(unlinks.map(({ session }) => session))
  function find(key: string): Link[] {
    // A link may be replaced by a later one of its commit, or taken back with any earlier one of its session.
    const rivalKeys = rows.find(key).map(({ commit, session }) => (unlinkedSessions.has(session) ? session : commit))
    const rivals = new Set([...new Set(rivalKeys)].flatMap((rivalKey) => rows.find(rivalKey)))
    return inForce([...rivals], unlinks, forgotten).filter((link) => keysOfLink(link).includes(key))
  }
  return {
    size: count,
    tip,
    lags: tip !== memory.tip,
    find,
    [Symbol.iterator]: () => inForce(rows.all(), unlinks, forgotten).values(),
  }
}

/** The commits of the links that have this key or id, in force or not. */
export const commitsEverLinkedBy = (memory: Snapshot, key: string): string[] =>
  openProjection(memory, LINK_ROWS)
    .rows.find(key)
    .map(({ commit }) => commit)

/** All of them, which in a long history takes time. */
export const readLinks = (memory: Snapshot): Link[] => [...linkTable(memory)]

/** These links in full and in the same order, without the decisions that were forgotten. */
export function readLinkEvents(files: Files, links: readonly Link[]): LinkEvent[] {
  if (links.length === 0) return []
  const days = new Set(links.map(({ time }) => dayLog(time)))
  const events = new Map(linksAmong(readEvents(files, ...days)).map((event) => [event.id, event]))
  const forgotten = files.forgotten()
  return links
    .flatMap(({ id }) => events.get(id) ?? [])
    .map((event) => {
      const decisions = event.data.decisions.filter(({ id }) => !forgotten.has(id))
      return { ...event, data: { ...event.data, decisions } }
    })
}
