import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Outcome } from '../capture/capture.ts'
import { linkHistory } from '../capture/link-history.ts'
import { refreshLinks } from '../capture/refresh-links.ts'
import { rememberingPatches } from '../git/patches.ts'
import { harnessOfTranscript } from '../harness/detect.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { knownSessions, pickSession } from '../sessions/known.ts'
import { sourceOfStrayFile } from '../sessions/read-transcript.ts'
import type { SessionRef } from '../sessions/session-ref.ts'
import { findSource, findSources, type Source } from '../sessions/sources.ts'
import { findVisitors } from '../sessions/visits/find.ts'
import { explain, UserError } from '../util/errors.ts'
import { plural } from '../util/text.ts'
import { snapshotIntentFolders } from '../workflow/session/snapshot.ts'
import { backfill, type CapturedRow } from './backfill.ts'
import { onSecondThread } from './second-thread.ts'
import { drainQueue } from './worker.ts'

interface CaptureRequest {
  /** Names, ids or transcript files. With none, the current session, or else the last one. */
  targets: readonly string[]
  all?: boolean
  current?: SessionRef
  onProgress?(done: number, total: number): void
}

interface CaptureReport {
  sessions: CapturedRow[]
  /** What could not be captured or is still queued. */
  errors: string[]
}

const WORTH_WARMING_APART = 30

const looksLikeFile = (target: string) => existsSync(target) || /[/\\]|\.jsonl?$/.test(target)

async function sourceOfFile(clone: Clone, file: string): Promise<Source | undefined> {
  const path = resolve(file)
  const found = (await findSources(clone.repo)).find((source) => source.path === path)
  return found ?? sourceOfStrayFile(clone, await harnessOfTranscript(file), path)
}

async function sourceOfTarget(clone: Clone, target: string): Promise<Source> {
  const source = looksLikeFile(target)
    ? await sourceOfFile(clone, target)
    : pickSession(await knownSessions(clone, await readMemory(clone)), target).source
  if (!source) throw new UserError(`The transcript of ${target} is not on this machine.`)
  return source
}

/** The sessions that were asked for by name, and the others that the request covers, oldest first. */
async function chosen(clone: Clone, { targets, all, current }: CaptureRequest) {
  await findVisitors(clone, { all })
  const named = await Promise.all(targets.map((target) => sourceOfTarget(clone, target)))
  const own = targets.length === 0 && current && (await findSource(clone.repo, current))
  if (own && !all) named.push(own)
  const found = all || (named.length === 0 && !current) ? await findSources(clone.repo) : []
  return { named, others: found.slice(0, all ? undefined : 1).reverse() }
}

/** Empties the queue and captures now. It returns when all is committed, and one failure stops nothing else. */
export async function captureNow(clone: Clone, request: CaptureRequest): Promise<CaptureReport> {
  const { named, others } = await chosen(clone, request)
  const errors = (await drainQueue(clone.repo)).map(explain)
  const total = named.length + others.length
  let done = 0
  const onEach = () => request.onProgress?.(++done, total)
  const results = [
    ...(await backfill(clone, named, { byName: true, final: true }, onEach)),
    ...(await backfill(clone, others, { final: true, linksLater: request.all }, onEach)),
  ]
  const captured = results.flatMap((result) => ('row' in result && result.row.outcome !== 'empty' ? result.source : []))
  // Linking changes no session, so the caches that are made from those can be built beside it.
  const warmed = captured.length >= WORTH_WARMING_APART && onSecondThread({ kind: 'warm', repo: clone.repo })
  if (total === 0) await snapshotIntentFolders(clone, request.current)
  await rememberingPatches(async () => {
    await linkHistory(clone, captured, { mayGuess: request.all }).catch((error) => errors.push(explain(error)))
    await refreshLinks(clone, { isMatched: request.all && errors.length === 0 })
  })
  await warmed
  const sessions: CaptureReport['sessions'] = []
  for (const result of results) {
    if ('error' in result) errors.push(total > 1 ? `${result.source.path}: ${result.error}` : result.error)
    else sessions.push(result.row)
  }
  return { sessions, errors: [...new Set(errors)] }
}

const OUTCOMES: Record<Outcome, string> = {
  stored: 'Captured',
  unchanged: 'Already captured',
  empty: 'Nothing to capture in',
  private: 'Kept private (`baton private --off` allows it)',
  forgotten: 'Forgotten, so not captured',
  held: 'Kept local, as it edited, committed and decided nothing (capture it by name to share it)',
}

export function describeCapture({ sessions }: CaptureReport): string {
  if (sessions.length === 0) return 'No session was captured.'
  const shown =
    sessions.length === 1 ? sessions : sessions.filter(({ outcome }) => outcome !== 'empty' && outcome !== 'unchanged')
  const rest = sessions.length - shown.length
  return [
    ...shown.map(
      ({ name, title, outcome }) => `${OUTCOMES[outcome]}: ${name}${outcome === 'stored' ? `  ${title}` : ''}`,
    ),
    ...(rest > 0 ? [`${plural(rest, 'session')} had nothing new.`] : []),
  ].join('\n')
}
