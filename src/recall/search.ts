import { amendmentsOf } from '../knowledge/amended.ts'
import { asTheyStand } from '../knowledge/current.ts'
import type { ItemFilter, StoredItem } from '../knowledge/items.ts'
import {
  labelled,
  type Standing,
  type StandingFields,
  shortId,
  standingFields,
  stillHolds,
} from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { dayOf, MEMORY_REF } from '../memory/paths.ts'
import { MEMORY_NOTICE, quoted } from '../memory/quote.ts'
import { withReason } from '../memory/recorded.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { warnIfNotFetched } from '../memory/sync/state.ts'
import { queuedEvents } from '../queue/waiting.ts'
import { type Document, documentsOfEvents } from '../search/documents.ts'
import { find, type Match, type Search } from '../search/find.ts'
import { parseQuery, type Query } from '../search/query.ts'
import { bestFirst } from '../search/rank.ts'
import { type Filter, matches } from '../sessions/filter.ts'
import { groupBy } from '../util/collections.ts'
import { UsageError } from '../util/errors.ts'
import { clip, oneLine } from '../util/text.ts'
import { corrected, correctedDocuments, itemsOfDocument, narrowedTo } from './search-documents.ts'

interface SearchRequest extends Filter, ItemFilter {
  /** May be empty if there is a `file`. */
  words: string
  /** An ISO time, the last that counts. */
  until?: string
  /** A file or folder, from the top of the repository. */
  file?: string
  limit?: number
}

/** Its standing is that of the item which the snippet is from. */
export interface Hit extends StandingFields {
  kind: Document['kind']
  /** A session's name, an event's id, or an artifact's path on the branch. */
  id: string
  /** The id of the item that the snippet is from. */
  item: string | null
  title: string | null
  author: string
  email: string
  agent: string | null
  branch: string | null
  time: string | null
  /** The session's section that the snippet is from. */
  section: string | null
  snippet: string
  /** The words of the snippet that matched. */
  matches: string[]
  /** Distilled from a conversation, not written by its author. */
  inferred: boolean
  superseded: boolean
  /** It lacks some of the words. */
  partial: boolean
  score: number
}

interface Found {
  hits: Hit[]
  /** Whether the limit cut the list. */
  more: boolean
}

interface JudgedMatch extends Match {
  item?: StoredItem & Standing
}

export const DEFAULT_LIMIT = 10
/** More are read than are shown, since an exact phrase may lift one and a repeat takes no place. */
const EXTRA_CANDIDATES = 10
const ENDED_WEIGHT = 0.5

export const MORE_HITS = 'There are more: raise the limit, or add words or filters.'

function queryOf({ words, file }: SearchRequest): Query {
  const query = parseQuery(words)
  if (query.words.length > 0 || (file && !words.trim())) return query
  const fault = words.trim()
    ? `"${clip(oneLine(words), 80)}" has no letter or digit to search for.`
    : 'search needs some words, or a file or folder inside the repository.'
  throw new UsageError(fault, { hint: 'For example: baton search retry backoff, or baton search --file src/api' })
}

async function judge(clone: Clone, memory: Snapshot, found: readonly Match[], query: Query): Promise<JudgedMatch[]> {
  const stored = found.map(
    ({ document, snippet }) => itemsOfDocument(document)[snippet.line ?? (document.kind === 'session' ? -1 : 0)],
  )
  const items = await asTheyStand(
    clone,
    memory,
    stored.flatMap((item) => item ?? []),
  )
  return found.flatMap((match, at) => {
    const item = items.find(({ id }) => id === stored[at]?.id)
    const judged = { ...match, item, score: match.score * (!item || stillHolds(item) ? 1 : ENDED_WEIGHT) }
    // A repeat is corrected with its point, which the line that was found does not show.
    const isOutdated = item?.corrected && match.document.lines[match.snippet.line ?? 0]?.text !== withReason(item)
    if (!isOutdated) return judged
    return query.words.length > 0 ? [] : { ...judged, snippet: { ...match.snippet, text: withReason(item) } }
  })
}

/** Hits that show one point become one, at the rank of the best. A recorded decision stands for the inferred ones. */
function withoutRepeatedHits(ranked: readonly JudgedMatch[]): JudgedMatch[] {
  const worth = ({ item }: JudgedMatch) => (item ? 2 * Number(stillHolds(item)) + Number(!item.inferred) : 0)
  return [...groupBy(ranked, (match) => match.item?.repeatOf ?? match.item?.id ?? match).values()].flatMap((same) => {
    const [shown] = same.toSorted((a, b) => worth(b) - worth(a))
    return shown ? { ...shown, score: Math.max(...same.map(({ score }) => score)) } : []
  })
}

function hitOf({ document, snippet, item, words, score }: JudgedMatch, query: Query): Hit {
  const { kind, id, source, author, email, agent = null, branch = null, time = null } = document
  const title = source && 'session' in source ? source.session.title : document.title
  const standing = standingFields(item ?? { state: 'current' })
  return {
    ...{ kind, id: oneLine(id), item: item?.id ?? null, title: title ? oneLine(title) : null },
    ...{ author, email, agent, branch, time },
    section: snippet.section ?? null,
    snippet: snippet.text,
    matches: snippet.matches,
    inferred: item?.inferred ?? kind === 'session',
    superseded: standing.state === 'superseded',
    ...standing,
    partial: words < query.words.length,
    score: Number(score.toPrecision(4)),
  }
}

/** The sessions, decisions, memory lines, diary entries and artifacts that hold the words, the best first. */
export async function searchMemory(clone: Clone, memory: Snapshot, request: SearchRequest): Promise<Found> {
  warnIfNotFetched(clone)
  const { since, until, file, section, branch, limit = DEFAULT_LIMIT } = request
  const query = queryOf(request)
  const amendments = amendmentsOf(clone, memory)
  const [first, last] = [since ? Date.parse(since) : -Infinity, until ? Date.parse(until) : Infinity]
  const who = { author: request.author, agent: request.agent }
  const search: Search = {
    query,
    file: file || undefined,
    accepts: (origin, time) =>
      time >= first && time <= last && (!branch || origin.branch === branch) && matches(who, origin, ''),
    unindexed: [...documentsOfEvents(queuedEvents(clone.repo)), ...correctedDocuments(memory, amendments, query, file)],
    revise: (document) => corrected(document, amendments),
    narrow: section && ((document) => narrowedTo(section, document)),
  }
  for (let count = (limit + EXTRA_CANDIDATES) * (section ? 4 : 1); ; count *= 4) {
    const found = find(memory, search, count)
    if (found.matches.length <= limit && found.isCut) continue
    const judged = await judge(clone, memory, found.matches, query)
    // With no words every score is the same, and the order is by time alone.
    const ranked = withoutRepeatedHits(query.words.length > 0 ? judged.sort(bestFirst) : judged)
    if (ranked.length > limit || !found.isCut) {
      return { hits: ranked.slice(0, limit).map((match) => hitOf(match, query)), more: ranked.length > limit }
    }
  }
}

function describeHit(hit: Hit): string {
  const { kind, id, item, title, author, agent, time, section, snippet, label } = hit
  const labels = [
    author,
    agent,
    time && dayOf(time),
    hit.inferred && 'inferred',
    hit.partial && 'only some of the words',
  ]
  const byline = labels.filter(Boolean).join(', ')
  const heading = `${kind} ${id}${byline && ` (${byline})`}${kind === 'session' ? `: ${title}` : ''}`
  if (!label && (snippet === title || snippet === id)) return quoted(heading)
  const line = `${section ? `${section}: ` : ''}${labelled(label, snippet)}${item && item !== id ? ` (${shortId(item)})` : ''}`
  return quoted(`${heading}\n  ${line}`)
}

/** For a person or a model. `decorate` may colour each quoted hit. */
export function describeFound({ hits, more }: Found, decorate = (text: string, _hit: Hit) => text): string {
  if (hits.length === 0) return 'Nothing found.'
  const has = (kind: Hit['kind']) => hits.some((hit) => hit.kind === kind)
  const next = [
    more && MORE_HITS,
    has('session') && 'Read a session with `baton show NAME`, and one item with `baton show ID`.',
    has('artifact') && `Read an artifact with \`git show ${MEMORY_REF}:PATH\`.`,
  ].filter(Boolean)
  const described = hits.map((hit) => decorate(describeHit(hit), hit))
  return [MEMORY_NOTICE, ...described, next.join(' ')].join('\n\n').trimEnd()
}
