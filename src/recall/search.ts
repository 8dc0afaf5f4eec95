import type { Clone } from '../memory/clone.ts'
import { dayOf, MEMORY_REF } from '../memory/paths.ts'
import { MEMORY_NOTICE, quoted } from '../memory/quote.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { warnIfNotFetched } from '../memory/sync/state.ts'
import { queuedEvents } from '../queue/waiting.ts'
import type { Origin } from '../search/documents.ts'
import { type Found, find, type Hit } from '../search/find.ts'
import { parseQuery } from '../search/query.ts'
import { type Filter, matches } from '../sessions/filter.ts'
import { UsageError } from '../util/errors.ts'
import { clip, oneLine } from '../util/text.ts'

interface SearchRequest extends Filter {
  words: string
  /** An ISO time, the last that counts. */
  until?: string
  /** A file or folder, from the top of the repository. */
  file?: string
  limit?: number
}

const DEFAULT_LIMIT = 10

export const MORE_HITS = 'There are more: raise the limit, or add words or filters.'

/** The sessions, decisions, memory lines, diary entries and artifacts that hold the words, the best first. */
export function searchMemory(clone: Clone, memory: Snapshot, request: SearchRequest): Found {
  warnIfNotFetched(clone)
  const { repo } = clone
  const { words, since, until, file, limit = DEFAULT_LIMIT } = request
  const query = parseQuery(words)
  if (query.words.length === 0) {
    throw new UsageError(`"${clip(oneLine(words), 80)}" has no letter or digit to search for.`, {
      hint: 'For example: baton search retry backoff',
    })
  }
  const [first, last] = [since ? Date.parse(since) : -Infinity, until ? Date.parse(until) : Infinity]
  const who = { author: request.author, agent: request.agent }
  const accepts = (origin: Origin, time: number) => time >= first && time <= last && matches(who, origin, '')
  return find(memory, queuedEvents(repo), query, { accepts, file: file || undefined }, limit)
}

function describeHit(hit: Hit): string {
  const { kind, id, title, author, agent, time, section, snippet } = hit
  const labels = [author, agent, time && dayOf(time), hit.inferred && 'inferred', hit.superseded && 'superseded']
  const byline = [...labels, hit.partial && 'only some of the words'].filter(Boolean).join(', ')
  const heading = `${kind} ${id}${byline && ` (${byline})`}${kind === 'session' ? `: ${title}` : ''}`
  return quoted(
    snippet === title || snippet === id ? heading : `${heading}\n  ${section ? `${section}: ` : ''}${snippet}`,
  )
}

/** For a person or a model. `decorate` may colour each quoted hit. */
export function describeFound({ hits, more }: Found, decorate = (text: string, _hit: Hit) => text): string {
  if (hits.length === 0) return 'Nothing found.'
  const has = (kind: Hit['kind']) => hits.some((hit) => hit.kind === kind)
  const next = [
    more && MORE_HITS,
    has('session') && 'Read a session with `baton show NAME`.',
    has('artifact') && `Read an artifact with \`git show ${MEMORY_REF}:PATH\`.`,
  ].filter(Boolean)
  const described = hits.map((hit) => decorate(describeHit(hit), hit))
  return [MEMORY_NOTICE, ...described, next.join(' ')].join('\n\n').trimEnd()
}
