import { rmSync } from 'node:fs'
import { refreshLinks } from '../capture/refresh-links.ts'
import { CLONE_STATE, type CloneStateName } from '../git/local-state.ts'
import type { Repo } from '../git/repo.ts'
import { repeatTable } from '../knowledge/repeats/repeats.ts'
import { surveyRules } from '../knowledge/rules/survey.ts'
import { warmStandings } from '../knowledge/warm.ts'
import { removeStaleCache } from '../memory/cache.ts'
import { readMemory } from '../memory/intake.ts'
import { linkTable } from '../memory/links.ts'
import { newestFiles } from '../memory/local.ts'
import { sessionTable } from '../memory/sessions.ts'
import { warmBrief } from '../recall/brief/warm.ts'
import { refreshIndex } from '../search/store.ts'
import { openClone } from './open-clone.ts'

function trimLocalState(repo: Repo): void {
  for (const [folder, place] of Object.entries(CLONE_STATE)) {
    if (!('keeps' in place)) continue
    for (const path of newestFiles(repo, folder as CloneStateName).slice(place.keeps)) rmSync(path, { force: true })
  }
}

/** What the worker does once the queue is empty, so that the next hook finds little to do. */
export async function upkeep(repo: Repo): Promise<void> {
  const clone = await openClone(repo)
  // First, so that what is still in use is made again below.
  removeStaleCache(repo)
  repeatTable(await readMemory(clone), { fresh: true })
  await refreshLinks(clone)
  const memory = await readMemory(clone)
  // These come first, since the brief takes them as it finds them.
  for (const readTable of [sessionTable, linkTable]) readTable(memory)
  repeatTable(memory, { fresh: true })
  await warmStandings(clone, memory)
  surveyRules(clone, memory)
  await warmBrief(clone, memory)
  refreshIndex(memory)
  trimLocalState(repo)
}
