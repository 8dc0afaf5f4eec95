import { rmSync } from 'node:fs'
import { basename } from 'node:path'
import { CLONE_STATE, type CloneStateName } from '../git/local-state.ts'
import type { Repo } from '../git/repo.ts'
import { readCache, writeCache } from '../memory/cache.ts'
import { newestFiles } from '../memory/local.ts'
import { sessionKey } from '../sessions/session-ref.ts'
import { findSources } from '../sessions/sources.ts'
import { DAY_MS } from '../util/time.ts'

const SESSIONS_KEPT = 500
const TRIMMED_AT = 'sessions-trimmed-1'

/** An old session's folder says that it was captured, so it stays for as long as the agent keeps the transcript. */
async function trimSessions(repo: Repo): Promise<void> {
  if (Math.abs(Date.now() - (readCache<number>(repo, TRIMMED_AT) ?? 0)) < DAY_MS) return
  const old = newestFiles(repo, 'sessions').slice(SESSIONS_KEPT)
  if (old.length === 0) return
  const present = new Set((await findSources(repo)).map(sessionKey))
  for (const folder of old) if (!present.has(basename(folder))) rmSync(folder, { recursive: true, force: true })
  writeCache(repo, TRIMMED_AT, Date.now())
}

/** Removes the oldest of what can be done without. */
export async function trimLocalState(repo: Repo): Promise<void> {
  for (const [folder, place] of Object.entries(CLONE_STATE)) {
    if (!('keeps' in place)) continue
    for (const path of newestFiles(repo, folder as CloneStateName).slice(place.keeps)) rmSync(path, { force: true })
  }
  await trimSessions(repo)
}
