import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { personalRulesPath } from '../../config/find-files.ts'
import { INSTRUCTION_FILES } from '../../knowledge/rules/instruction-files.ts'
import { CodeCheck } from '../../knowledge/standing/check.ts'
import { readCache, writeCache } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import { localPath } from '../../memory/local.ts'
import { ageNote } from '../../memory/quote.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { notFetched } from '../../memory/sync/state.ts'
import { queuedEvents } from '../../queue/waiting.ts'
import { privateSessionNames } from '../../sessions/private.ts'
import { isSameSession, type SessionRef } from '../../sessions/session-ref.ts'
import { writtenAt } from '../../util/files.ts'
import { hasSeenWorkflow } from '../../workflow/active.ts'
import type { Point } from '../tell/told.ts'
import type { BriefRequest } from './context.ts'
import { uncapturedSince } from './uncaptured.ts'

/** The worker writes the next session's brief ahead of time. A hook gives it only if nothing that it rests on has changed. */

export interface Prepared {
  basis: string
  text: string
  points: Point[]
  /** The names of the sessions that it shows. */
  shown: string[]
  /** Those that were chosen for it, each with what it would say of its age. */
  sessions: (SessionRef & { endedAt: string; age: string })[]
  storedUntil: number
}

const cacheName = ({ repo }: Clone, { harness }: BriefRequest) => `brief-2-${harness?.name}-${crc32(repo.root)}`

/** All that the brief of a plain start follows from. Undefined for any other brief. */
export function basisOf(clone: Clone, memory: Snapshot, request: BriefRequest, room: number): string | undefined {
  const { repo, config, person } = clone
  const { occasion, loaded, harness, changed } = request
  const hasWorkflows = hasSeenWorkflow(repo) || existsSync(localPath(repo, 'intents'))
  if (!memory.tip || occasion !== 'start' || loaded || hasWorkflows || config['brief.files'].length > 0)
    return undefined
  if (queuedEvents(repo).length > 0) return undefined
  const instructions = [...INSTRUCTION_FILES, ...(harness?.instructionFiles?.names ?? [])]
  const ruleFiles = [personalRulesPath(), ...instructions.map((name) => join(repo.root, name))]
  return JSON.stringify([
    [memory.tip, notFetched(clone), [...privateSessionNames(repo)]],
    [repo.root, new CodeCheck(clone).basis, changed, ruleFiles.map(writtenAt)],
    [crc32(JSON.stringify(config)), person, room],
  ])
}

export const savePrepared = (clone: Clone, request: BriefRequest, prepared: Prepared): void =>
  writeCache(clone.repo, cacheName(clone, request), prepared)

export async function preparedBrief(
  clone: Clone,
  memory: Snapshot,
  request: BriefRequest,
  room: number,
): Promise<Prepared | undefined> {
  const prepared = readCache<Prepared>(clone.repo, cacheName(clone, request))
  if (!prepared || prepared.basis !== basisOf(clone, memory, request, room)) return undefined
  // A session that is resumed is not told of itself.
  if (prepared.sessions.some((shown) => isSameSession(shown, request.session) || shown.age !== ageNote(shown.endedAt)))
    return undefined
  return (await uncapturedSince(clone, request, prepared.storedUntil)).length === 0 ? prepared : undefined
}
