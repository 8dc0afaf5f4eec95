import { forgottenIds } from '../memory/forgotten.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { uniqueBy } from '../util/collections.ts'
import { byUnit, type Document, documentsOf } from './documents.ts'
import type { Query } from './query.ts'
import { type Candidate, Ranker, type Scope } from './rank.ts'
import { buildSegment } from './segment.ts'
import { withIndex } from './segmented.ts'
import { type Snippet, snippetFinder, snippetOnFile } from './snippet.ts'
import { SEARCH } from './store.ts'

export interface Match extends Candidate {
  document: Document
  snippet: Snippet
}

export interface Search extends Scope {
  query: Query
  /** Documents that the index lacks, or has in other words. */
  unindexed: Document[]
  /** The document as it now reads. */
  revise(document: Document): Document
  /** Leaves only the part of a document that is searched, or nothing. */
  narrow?(document: Document): Document | undefined
}

/** The path under which documents are indexed for one search. No file on the branch can have it. */
const UNINDEXED = ''
const VERBATIM_WEIGHT = 1.5

const partOf = (documents: readonly Document[]) => ({ segment: buildSegment([[UNINDEXED, documents]]), struck: [] })

/** What is shown comes from the branch, never from the index, and is checked against the tombstones. */
function readCandidates(memory: Snapshot, candidates: readonly Candidate[], { unindexed, revise }: Search) {
  const units = new Set(candidates.map(({ unit }) => unit).filter((unit) => unit !== UNINDEXED))
  const forgotten = forgottenIds(memory)
  const texts = [...byUnit(memory.readAll(...units))]
  const documents = new Map(texts.map(([unit, own]) => [unit, documentsOf(unit, own, forgotten)]))
  documents.set(UNINDEXED, unindexed)
  const read = candidates.flatMap((candidate) => {
    const document = documents.get(candidate.unit)?.[candidate.position]
    return document && !forgotten.has(document.id) ? { ...candidate, document: revise(document) } : []
  })
  return uniqueBy(read, ({ document }) => document.id)
}

/** The index knows only whole documents, so parts of them are ranked among themselves. */
function rankNarrowed(read: readonly { document: Document }[], { query, narrow }: Search) {
  const documents = read.flatMap(({ document }) => narrow?.(document) ?? [])
  return new Ranker([partOf(documents)]).rank(query, { accepts: () => true }, documents.length).flatMap((candidate) => {
    const document = documents[candidate.position]
    return document ? { ...candidate, document } : []
  })
}

/** The matches among the best `count` documents, and whether there may be more. With no words, the newest. */
export function find(memory: Snapshot, search: Search, count: number): { matches: Match[]; isCut: boolean } {
  const { query, file = '', unindexed, narrow } = search
  const snippetOf = query.words.length > 0 ? snippetFinder(query) : (each: Document) => snippetOnFile(each, file)
  return withIndex(memory, SEARCH, (parts) => {
    const candidates = new Ranker([...parts, partOf(unindexed)]).rank(query, search, count)
    const read = readCandidates(memory, candidates, search)
    const matches = (narrow ? rankNarrowed(read, search) : read).flatMap((each) => {
      const snippet = snippetOf(each.document)
      return snippet ? { ...each, snippet, score: each.score * (snippet.isVerbatim ? VERBATIM_WEIGHT : 1) } : []
    })
    return { matches, isCut: candidates.length === count }
  })
}
