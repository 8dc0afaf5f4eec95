import { type Capture, type CaptureOptions, type Outcome, storeSessions } from '../capture/capture.ts'
import { DISTILLER_VERSION } from '../distill/offline/distil.ts'
import { readCache, writeCache } from '../memory/cache.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { storedSessions } from '../memory/sessions.ts'
import { named } from '../sessions/current.ts'
import { sessionKey } from '../sessions/session-ref.ts'
import { type Source, stampOf } from '../sessions/sources.ts'
import type { Distilled } from '../sessions/summarise.ts'
import { uniqueBy } from '../util/collections.ts'
import { explain } from '../util/errors.ts'
import { distilAll, type Failure } from './distil-all.ts'

/** Captures any number of sessions, a batch to each commit. */

export interface CapturedRow {
  name: string
  id: string
  agent: string
  title: string
  outcome: Outcome
}

type Result = { source: Source; row: CapturedRow } | Failure

/** A batch is held in memory, and is what an interruption can cost. */
const BATCH_SESSIONS = 50
const BATCH_TRANSCRIPT_BYTES = 100 * 1024 * 1024

/** The transcripts that an unfinished backfill has stored, so that the next one goes on from there. */
const STORED_SO_FAR = 'backfill-1'
const markOf = (source: Source) => `${sessionKey(source)} ${stampOf(source)} ${DISTILLER_VERSION}`

function resultOf({ source, session: { name, id, agent, title }, outcome }: Capture): Result {
  return { source, row: { name, id, agent, title, outcome } }
}

/** If the batch cannot be stored, each session is tried alone, so that only the one at fault is left out. */
async function store(clone: Clone, batch: readonly Distilled[], options: CaptureOptions): Promise<Result[]> {
  try {
    return (await storeSessions(clone, batch, options)).map(resultOf)
  } catch (error) {
    if (batch.length === 1) return batch.map(({ source }) => ({ source, error: explain(error) }))
    const results: Result[] = []
    for (const one of batch) results.push(...(await store(clone, [one], options)))
    return results
  }
}

async function storedEarlier(clone: Clone, sources: readonly Source[]): Promise<Result[]> {
  const marks = new Set(readCache<string[]>(clone.repo, STORED_SO_FAR))
  if (marks.size === 0) return []
  const stored = new Map(storedSessions(await readMemory(clone)).map((row) => [row.name, row]))
  return sources.flatMap((source) => {
    const { name, id, agent } = named(source)
    const title = marks.has(markOf(source)) ? stored.get(name)?.title : undefined
    return title === undefined ? [] : { source, row: { name, id, agent, title, outcome: 'unchanged' as const } }
  })
}

/** The results are in the order of the sources. */
export async function backfill(
  clone: Clone,
  sources: readonly Source[],
  options: CaptureOptions,
  onEach: () => void,
): Promise<Result[]> {
  const isResumable = sources.length > BATCH_SESSIONS
  const results = new Map<string, Result>()
  function note(some: readonly Result[]): void {
    for (const result of some) results.set(sessionKey(result.source), result)
  }
  note(isResumable ? await storedEarlier(clone, sources) : [])
  results.forEach(onEach)

  const batch: Distilled[] = []
  async function storeBatch(): Promise<void> {
    note(await store(clone, batch.splice(0), options))
    const marks = [...results.values()].flatMap((result) => ('row' in result ? markOf(result.source) : []))
    if (isResumable) writeCache(clone.repo, STORED_SO_FAR, marks)
  }
  const remaining = uniqueBy(sources, sessionKey).filter((source) => !results.has(sessionKey(source)))
  for await (const read of distilAll(clone, remaining)) {
    if ('error' in read) note([read])
    else batch.push(read)
    const bytes = batch.reduce((sum, { source }) => sum + source.size, 0)
    if (batch.length >= BATCH_SESSIONS || bytes >= BATCH_TRANSCRIPT_BYTES) await storeBatch()
    onEach()
  }
  await storeBatch()
  if (isResumable) writeCache(clone.repo, STORED_SO_FAR, [])
  return sources.flatMap((source) => results.get(sessionKey(source)) ?? [])
}
