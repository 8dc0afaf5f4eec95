import { type Commit, patchIds, readCommits } from '../git/commits.ts'
import type { Draft } from '../memory/draft.ts'
import { inOrder } from '../memory/event.ts'
import { COMMIT_LINKED, type Link, type LinkData, type LinkEvent, linkTable, readLinkEvents } from '../memory/links.ts'
import { derivedId } from '../memory/mint.ts'
import { dayLog } from '../memory/paths.ts'
import type { Table } from '../memory/table.ts'
import { isAmendOf, readUnlinks, withoutUnlinked } from '../memory/unlinks.ts'
import { readRewrites } from '../queue/rewrites.ts'
import { privateSessionNames } from '../sessions/private.ts'
import { groupBy, uniqueBy } from '../util/collections.ts'
import { compareText, oneLine } from '../util/text.ts'
import { type Carry, carriedLinks } from './carry.ts'
import { countWritten, turnsIn, uniteLines } from './lines.ts'

export type NewLink = Omit<LinkEvent, 'id' | 'type' | 'clock'>

export const MAX_FILES = 50
const MAX_DECISIONS = 16
const MAX_ASKED = 24

/** A hash of the commit's author and date, which survive a rebase and a cherry-pick. */
export const authoredHash = ({ authorEmail, authoredAt }: Commit): string =>
  derivedId('authored', authorEmail, String(authoredAt))

const keyOf = ({ commit, session }: Pick<Link, 'commit' | 'session'>) => `${commit} ${session}`

/** When two links become one, the turns of the second keep their request. */
function askedOf({ asked = [], lines = [], request }: LinkData, kept: LinkData): NonNullable<LinkData['asked']> {
  if (!request || !kept.request || request === kept.request) return asked
  const keptTurns = turnsIn(kept.lines ?? [])
  return [...asked, ...turnsIn(lines).flatMap((turn) => (keptTurns.includes(turn) ? [] : { turn, request }))]
}

/** Merges two versions of one link. Where they differ, the first wins. */
export function mergeLinkData(first: LinkData, second: LinkData): LinkData {
  const decisions = uniqueBy([...first.decisions, ...second.decisions], ({ id }) => id)
  const asked = uniqueBy([...(first.asked ?? []), ...askedOf(second, first)], ({ turn }) => turn).slice(0, MAX_ASKED)
  return {
    ...second,
    ...first,
    likely: (first.likely && second.likely) || undefined,
    matched: first.matched?.[0] ? first.matched : (second.matched ?? first.matched),
    lines: uniteLines(first.lines, second.lines),
    asked: asked.length > 0 ? asked : undefined,
    model: first.model ?? second.model,
    title: first.title || second.title,
    request: first.request || second.request,
    turns: first.turns ?? second.turns,
    entries: first.turns ? first.entries : second.entries,
    decisions: decisions.sort((a, b) => Number(a.inferred) - Number(b.inferred)).slice(0, MAX_DECISIONS),
  }
}

const isRicher = (next: LinkData, known: LinkData) =>
  next.decisions.some(({ id }) => !known.decisions.some((old) => old.id === id)) ||
  countWritten(next.lines) > countWritten(known.lines) ||
  Boolean(known.likely && !next.likely) ||
  next.via !== known.via ||
  Boolean((next.title && !known.title) || (next.request && !known.request))

/** What makes the id of a link that replaces an earlier one. */
const contentOf = ({ title, request, decisions, via, lines }: LinkData) => [
  title,
  request,
  ...decisions.map(({ id }) => id),
  ...(lines ? [via, JSON.stringify(lines)] : [via]),
]

/** A note names only the first few sessions, so those that wrote the most come first. */
const sizeOf = ({ via, matched }: LinkData) => (via === 'content' ? (matched?.[0] ?? 0) : Number.MAX_SAFE_INTEGER)

/** Better evidence than a link has so far. A search by content may come before the hook's own job. */
const overrules = (next: LinkData, known: LinkData) =>
  known.likely ? !next.likely : next.via === 'session' && known.via === 'content'

/** The links as one change to the memory leaves them. Adding what is already known changes nothing. */
export class Ledger {
  private readonly stored: Table<Link>
  private readonly loaded = new Map<string, NewLink>()
  private readonly changed = new Map<string, NewLink>()
  private readonly forgotten: Set<string>
  private readonly privateSessions: Set<string>

  constructor(readonly draft: Draft) {
    this.stored = linkTable(draft.base)
    this.forgotten = draft.forgotten()
    this.privateSessions = privateSessionNames(draft.clone.repo)
  }

  hasChangesFor(session: string): boolean {
    return [...this.changed.values()].some((link) => link.session === session)
  }

  /** The links of these commits or sessions, in full. */
  of(commitsOrSessions: readonly string[]): NewLink[] {
    const keys = new Set(commitsOrSessions)
    const stored = uniqueBy([...keys].flatMap(this.stored.find), keyOf)
    const unread = stored.sort(inOrder).filter((link) => !this.loaded.has(keyOf(link)))
    for (const link of readLinkEvents(this.draft.base, unread)) this.loaded.set(keyOf(link), link)
    return [...this.loaded.values()].filter(({ commit, session }) => keys.has(commit) || keys.has(session))
  }

  /** Adds the links, and carries them to whatever their commits have been rewritten into. */
  add(links: readonly NewLink[]): void {
    const changed = new Set(this.put(links).map(({ commit }) => commit))
    if (changed.size === 0) return
    const rewrites = readRewrites(this.draft.clone.repo).filter(([from]) => changed.has(from))
    this.carry(rewrites.map(([from, to]) => ({ from: [from], to, via: 'rewrite' })))
  }

  carry(carries: readonly Carry[]): void {
    const time = new Date().toISOString()
    const carried = carriedLinks(this.draft.base, this.of(carries.flatMap(({ from }) => from)), carries)
    this.add(carried.map((link) => ({ ...link, time })))
  }

  /** Returns the links that were new or added to a known one. */
  private put(links: readonly NewLink[]): NewLink[] {
    this.of(links.map(({ commit }) => commit))
    return links.filter((link) => {
      const { commit, session } = link
      const ids = [session, derivedId(COMMIT_LINKED, commit, session)]
      if (this.privateSessions.has(session) || ids.some((id) => this.forgotten.has(id))) return false
      const known = this.loaded.get(keyOf(link))
      const decisions = link.data.decisions.filter(({ id }) => !this.forgotten.has(id))
      const next = { ...link.data, decisions }
      const old = known?.data ?? { ...next, decisions: [] }
      const data = overrules(next, old) ? mergeLinkData(next, old) : mergeLinkData(old, next)
      if (known && !isRicher(data, known.data)) return false
      for (const links of [this.loaded, this.changed]) links.set(keyOf(link), { ...(known ?? link), data })
      return true
    })
  }

  private notUnlinked<Event extends NewLink>(events: Event[]): Event[] {
    const unlinks = events.length > 0 ? readUnlinks(this.draft.base) : []
    const rows = events.map((event) => ({ ...event.data, commit: event.commit, session: event.session, event }))
    return withoutUnlinked(rows, unlinks)
      .filter((row) => row.from || !unlinks.some((unlink) => isAmendOf(row, unlink)))
      .map(({ event }) => event)
  }

  /** Appends the events to the draft, and returns them. A commit that is gone by now gets none. */
  write(): NewLink[] {
    const { repo, redact } = this.draft.clone
    const commits = readCommits(
      repo,
      [...this.changed.values()].map(({ commit }) => commit),
    )
    const patches = patchIds(repo, [...commits.keys()])
    const events = [...this.changed.values()].flatMap((link) => {
      const commit = commits.get(link.commit)
      if (!commit) return []
      const files = commit.files.slice(0, MAX_FILES).map((file) => redact(oneLine(file)))
      const data = { ...link.data, files, authored: authoredHash(commit), patch: patches.get(commit.id) }
      const isStored = this.stored.find(link.commit).some(({ session }) => session === link.session)
      const content = isStored ? contentOf(data) : []
      return { ...link, id: derivedId(COMMIT_LINKED, link.commit, link.session, ...content), type: COMMIT_LINKED, data }
    })
    const allowed = this.notUnlinked(events).sort(
      (a, b) => compareText(a.time, b.time) || sizeOf(b.data) - sizeOf(a.data),
    )
    return [...groupBy(allowed, ({ time }) => dayLog(time))].flatMap(([log, own]) =>
      this.draft.append(log, ...own).flatMap(({ id }) => own.filter((event) => event.id === id)),
    )
  }
}
