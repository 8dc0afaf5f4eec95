import { refreshLinks } from '../capture/refresh-links.ts'
import type { Repo } from '../git/repo.ts'
import { repeatTable } from '../knowledge/repeats/repeats.ts'
import { surveyRules } from '../knowledge/rules/survey.ts'
import { warmStandings } from '../knowledge/warm.ts'
import { removeStaleCache } from '../memory/cache.ts'
import { readMemory } from '../memory/intake.ts'
import { linkTable } from '../memory/links.ts'
import { sessionTable } from '../memory/sessions.ts'
import { warmBrief } from '../recall/brief/warm.ts'
import { refreshIndex } from '../search/store.ts'
import { openClone } from './open-clone.ts'
import { trimLocalState } from './trim-state.ts'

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
  await trimLocalState(repo)
}
