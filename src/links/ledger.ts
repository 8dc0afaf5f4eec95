import { type Commit, patchIds, readCommits } from '../git/commits.ts'
import type { Draft } from '../memory/draft.ts'
import { COMMIT_LINKED, type Link, type LinkData, type LinkEvent, readLinkEvents, readLinks } from '../memory/links.ts'
import { derivedId } from '../memory/mint.ts'
import { dayLog } from '../memory/paths.ts'
import { readRewrites } from '../queue/rewrites.ts'
import { privateSessionNames } from '../sessions/private.ts'
import { groupBy, uniqueBy } from '../util/collections.ts'
import { oneLine } from '../util/text.ts'

export type NewLink = Omit<LinkEvent, 'id' | 'type' | 'clock'>

/** A commit that takes over the links of others. */
export interface Carry {
  from: readonly string[]
  to: string
  via: 'rewrite' | 'cherry-pick' | 'squash'
}

export const MAX_FILES = 50
const MAX_DECISIONS = 16

/** A hash of the commit's author and date, which survive a rebase and a cherry-pick. */
export const authoredHash = ({ authorEmail, authoredAt }: Commit): string =>
  derivedId('authored', authorEmail, String(authoredAt))

const keyOf = ({ commit, session }: Pick<Link, 'commit' | 'session'>) => `${commit} ${session}`

/** Merges two versions of one link. Where they differ, the first wins. */
export function mergeLinkData(first: LinkData, second: LinkData): LinkData {
  const decisions = uniqueBy([...first.decisions, ...second.decisions], ({ id }) => id)
  return {
    ...second,
    ...first,
    title: first.title || second.title,
    request: first.request || second.request,
    turns: first.turns ?? second.turns,
    entries: first.turns ? first.entries : second.entries,
    decisions: decisions.sort((a, b) => Number(a.inferred) - Number(b.inferred)).slice(0, MAX_DECISIONS),
  }
}

const isRicher = (next: LinkData, known: LinkData) =>
  next.decisions.some(({ id }) => !known.decisions.some((old) => old.id === id)) ||
  Boolean((next.title && !known.title) || (next.request && !known.request))

/** The links as one change to the memory leaves them. Adding what is already known changes nothing. */
export class Ledger {
  readonly stored: readonly Link[]
  private readonly loaded = new Map<string, NewLink>()
  private readonly changed = new Map<string, NewLink>()
  private readonly forgotten: Set<string>
  private readonly privateSessions: Set<string>

  constructor(readonly draft: Draft) {
    this.stored = readLinks(draft.base)
    this.forgotten = draft.forgotten()
    this.privateSessions = privateSessionNames(draft.clone.repo)
  }

  hasChangesFor(session: string): boolean {
    return [...this.changed.values()].some((link) => link.session === session)
  }

  /** The links that pass the test, in full. */
  where(test: (link: Pick<Link, 'commit' | 'session'>) => boolean): NewLink[] {
    const unread = this.stored.filter((link) => test(link) && !this.loaded.has(keyOf(link)))
    for (const link of readLinkEvents(this.draft.base, unread)) this.loaded.set(keyOf(link), link)
    return [...this.loaded.values()].filter(test)
  }

  /** Adds the links, and carries them to whatever their commits have been rewritten into. */
  add(links: readonly NewLink[]): void {
    const changed = new Set(this.put(links).map(({ commit }) => commit))
    if (changed.size === 0) return
    const rewrites = readRewrites(this.draft.clone.repo).filter(([from]) => changed.has(from))
    this.carry(rewrites.map(([from, to]) => ({ from: [from], to, via: 'rewrite' })))
  }

  carry(carries: readonly Carry[]): void {
    const sources = new Set(carries.flatMap(({ from }) => from))
    const linksOf = groupBy(
      this.where(({ commit }) => sources.has(commit)),
      ({ commit }) => commit,
    )
    const time = new Date().toISOString()
    const links = carries.flatMap(({ from, to, via }) =>
      from
        .flatMap((commit) => linksOf.get(commit) ?? [])
        .map((link) => ({ ...link, time, commit: to, data: { ...link.data, via, from: link.commit } })),
    )
    this.add(links)
  }

  /** Returns the links that were new or added to a known one. */
  private put(links: readonly NewLink[]): NewLink[] {
    const keys = new Set(links.map(keyOf))
    this.where((link) => keys.has(keyOf(link)))
    return links.filter((link) => {
      const { commit, session } = link
      const ids = [session, derivedId(COMMIT_LINKED, commit, session)]
      if (this.privateSessions.has(session) || ids.some((id) => this.forgotten.has(id))) return false
      const known = this.loaded.get(keyOf(link))
      const decisions = link.data.decisions.filter(({ id }) => !this.forgotten.has(id))
      const data = mergeLinkData(known?.data ?? { ...link.data, decisions: [] }, { ...link.data, decisions })
      if (known && !isRicher(data, known.data)) return false
      for (const links of [this.loaded, this.changed]) links.set(keyOf(link), { ...(known ?? link), data })
      return true
    })
  }

  /** Appends the events to the draft, and returns them. A commit that is gone by now gets none. */
  write(): NewLink[] {
    const { repo, redact } = this.draft.clone
    const commits = readCommits(
      repo,
      [...this.changed.values()].map(({ commit }) => commit),
    )
    const patches = patchIds(repo, [...commits.keys()])
    const known = new Set(this.stored.map(keyOf))
    const events = [...this.changed.values()].flatMap((link) => {
      const commit = commits.get(link.commit)
      if (!commit) return []
      const files = commit.files.slice(0, MAX_FILES).map((file) => redact(oneLine(file)))
      const data = { ...link.data, files, authored: authoredHash(commit), patch: patches.get(commit.id) }
      const content = known.has(keyOf(link)) ? [data.title, data.request, ...data.decisions.map(({ id }) => id)] : []
      return { ...link, id: derivedId(COMMIT_LINKED, link.commit, link.session, ...content), type: COMMIT_LINKED, data }
    })
    return [...groupBy(events, ({ time }) => dayLog(time))].flatMap(([log, own]) =>
      this.draft.append(log, ...own).flatMap(({ id }) => own.filter((event) => event.id === id)),
    )
  }
}
