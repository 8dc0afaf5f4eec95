import type { AuditEvent } from '../memory/event.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { readTable } from '../memory/table.ts'
import { oneLine } from '../util/text.ts'
import { byUnit, type Document, documentsOf, documentsOfEvents } from './documents.ts'
import type { Query } from './query.ts'
import { bestFirst, type Candidate, Ranker, type Scope } from './rank.ts'
import { buildSegment } from './segment.ts'
import { snippetFinder } from './snippet.ts'
import { withIndex } from './store.ts'

export interface Hit {
  kind: Document['kind']
  /** A session's name, an event's id, or an artifact's path on the branch. */
  id: string
  title: string | null
  author: string
  email: string
  agent: string | null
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

export interface Found {
  hits: Hit[]
  /** Whether the limit cut the list. */
  more: boolean
}

/** The path under which queued events are indexed. No file on the branch can have it. */
const QUEUED_EVENTS_PATH = ''
/**
 * Extra candidates are read beyond the limit, since the bonus for an exact phrase may lift one of
 * them into the results.
 */
const EXTRA_CANDIDATES = 10
const VERBATIM_WEIGHT = 1.5
const SUPERSEDED_WEIGHT = 0.5

/** What is shown comes from the branch, never from the index, and is checked against the tombstones. */
function documentReader(memory: Snapshot, candidates: readonly Candidate[], unwritten: Document[]) {
  const units = new Set(candidates.map(({ unit }) => unit).filter((unit) => unit !== QUEUED_EVENTS_PATH))
  const forgotten = new Set(readTable(memory, { name: 'forgotten-1', rowsOf: () => [...memory.forgotten()] }))
  const texts = [...byUnit(memory.readAll(...units))]
  const documents = new Map(texts.map(([unit, own]) => [unit, documentsOf(unit, own, forgotten)]))
  documents.set(QUEUED_EVENTS_PATH, unwritten)
  return ({ unit, position }: Candidate) => {
    const document = documents.get(unit)?.[position]
    return document && !forgotten.has(document.id) ? document : undefined
  }
}

/** `queued` are the events that wait for their commit. */
export function find(memory: Snapshot, queued: AuditEvent[], query: Query, scope: Scope, limit: number): Found {
  const unwritten = documentsOfEvents(queued)
  return withIndex(memory, (parts) => {
    const ranker = new Ranker([...parts, { segment: buildSegment([[QUEUED_EVENTS_PATH, unwritten]]), struck: [] }])
    const candidates = ranker.rank(query, scope, limit + EXTRA_CANDIDATES)
    const read = documentReader(memory, candidates, unwritten)
    const snippetOf = snippetFinder(query)
    const shown = new Set<string>()

    const ranked = candidates.flatMap((candidate) => {
      const document = read(candidate)
      const snippet = document && snippetOf(document)
      if (!document || !snippet || shown.has(document.id)) return []
      const { kind, id, title, author, email, agent = null, time = null } = document
      shown.add(id)
      const superseded = kind === 'decision' && ranker.isSuperseded(id)
      const score = candidate.score * (snippet.isVerbatim ? VERBATIM_WEIGHT : 1) * (superseded ? SUPERSEDED_WEIGHT : 1)
      const hit: Hit = {
        ...{ kind, id: oneLine(id), title: title ? oneLine(title) : null, author, email, agent, time },
        section: snippet.section ?? null,
        snippet: snippet.text,
        matches: snippet.matches,
        inferred: kind === 'session',
        superseded,
        partial: candidate.words < query.words.length,
        score: Number(score.toPrecision(4)),
      }
      return [{ ...candidate, score, hit }]
    })
    const hits = ranked.sort(bestFirst).map(({ hit }) => hit)
    return { hits: hits.slice(0, limit), more: hits.length > limit }
  })
}
