import { utimesSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'
import { writeAtomically } from '../util/files.ts'
import { recentlySeen } from './seen.ts'
import { isPending, type Source, sourceAt } from './sources.ts'
import { recentVisitors } from './visits/visitor.ts'

/** How the pre-push hook tells, without starting Node, that no session has anything new. */

const MAX_SESSIONS = 20

export const recentSources = (repo: Repo): Source[] =>
  [...recentlySeen(repo, MAX_SESSIONS), ...recentVisitors(repo, MAX_SESSIONS)].flatMap(
    (known) => sourceAt(known, known.transcript) ?? [],
  )

/** Writes the list of transcripts, dated `asOf`: the time up to which all of them had been captured. */
export function noteCaptured(repo: Repo, sources: readonly Source[], asOf: Date): void {
  const path = localPath(repo, 'captured')
  writeAtomically(path, sources.map((source) => `${source.path}\n`).join(''))
  utimesSync(path, asOf, asOf)
}

export function noteIfAllCaptured(repo: Repo): void {
  const asOf = new Date()
  const sources = recentSources(repo)
  if (sources.length > 0 && !sources.some((source) => isPending(repo, source))) noteCaptured(repo, sources, asOf)
}
