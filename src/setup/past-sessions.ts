import type { Repo } from '../git/repo.ts'
import { withoutRepeats } from '../knowledge/current.ts'
import { listRules } from '../knowledge/rules/list.ts'
import { stillHolds } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { allDecisions } from '../memory/decisions.ts'
import { readMemory } from '../memory/intake.ts'
import { readLinks } from '../memory/links.ts'
import { localPath } from '../memory/local.ts'
import { sessionTable, storedSessions } from '../memory/sessions.ts'
import { readSeen } from '../sessions/seen.ts'
import { findSources, isPending, type Source } from '../sessions/sources.ts'
import { readSince } from '../sessions/watching.ts'
import { readText, writeAtomically } from '../util/files.ts'
import { captureNow } from '../worker/capture-now.ts'

/** The sessions that were on this machine before Baton was set up. */

/** It holds the time before which all was captured, so that it lapses if Baton is uninstalled and set up again. */
const markPath = (repo: Repo) => localPath(repo, 'past-captured')

/** Those that are not stored yet. Once they have been captured there are none, though the empty ones stay pending. */
export async function pastSessions(repo: Repo): Promise<Source[]> {
  const since = readSince(repo) ?? Date.now()
  if (readText(markPath(repo)) === String(since)) return []
  const sources = await findSources(repo)
  return sources.filter((source) => source.modifiedAt < since && !readSeen(repo, source) && isPending(repo, source))
}

/** How many of this person's stored sessions ended before Baton was set up. */
export async function countStoredPast(clone: Clone): Promise<number> {
  const since = readSince(clone.repo) ?? 0
  const sessions = sessionTable(await readMemory(clone)).find(clone.person.email.toLowerCase())
  return sessions.filter(({ endedAt }) => Date.parse(endedAt) < since).length
}

export interface Learned {
  /** The sessions that this capture stored, and the first and last day of any. */
  sessions: number
  from: string | null
  until: string | null
  linkedCommits: number
  decisions: number
  latestDecisions: { id: string; text: string }[]
  /** The rules that are suggested, the best first. */
  rulesToConfirm: { id: string; text: string }[]
  /** Transcripts that could not be captured, each with the cause. */
  errors: string[]
}

const DECISIONS_JUDGED = 20
const DECISIONS_SHOWN = 3

export async function capturePast(clone: Clone, onProgress: (done: number, total: number) => void): Promise<Learned> {
  const { sessions, errors } = await captureNow(clone, { targets: [], all: true, onProgress })
  if (errors.length === 0) writeAtomically(markPath(clone.repo), String(readSince(clone.repo)))
  const names = new Set(sessions.filter(({ outcome }) => outcome === 'stored').map(({ name }) => name))
  const isNew = ({ session }: { session?: string }) => session !== undefined && names.has(session)

  const memory = await readMemory(clone)
  const starts = storedSessions(memory).flatMap(({ name, startedAt }) =>
    names.has(name) ? startedAt.slice(0, 10) : [],
  )
  const decisions = allDecisions(memory).filter(isNew)
  const latest = (await withoutRepeats(clone, memory, decisions.slice(0, DECISIONS_JUDGED))).filter(stillHolds)
  const suggested = (await listRules(clone, memory)).filter(({ state }) => state === 'suggested')
  return {
    sessions: names.size,
    from: starts.at(-1) ?? null,
    until: starts[0] ?? null,
    linkedCommits: new Set(
      readLinks(memory)
        .filter(isNew)
        .map(({ commit }) => commit),
    ).size,
    decisions: decisions.length,
    latestDecisions: latest.slice(0, DECISIONS_SHOWN).map(({ id, text }) => ({ id, text })),
    rulesToConfirm: suggested.map(({ id, text }) => ({ id, text })),
    errors,
  }
}
