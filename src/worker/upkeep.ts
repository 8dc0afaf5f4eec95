import { refreshLinks } from '../capture/refresh-links.ts'
import { readRef } from '../git/refs.ts'
import type { Repo } from '../git/repo.ts'
import { repeatTable } from '../knowledge/repeats/repeats.ts'
import { surveyRules } from '../knowledge/rules/survey.ts'
import { warmStandings } from '../knowledge/warm.ts'
import { removeStaleCache } from '../memory/cache.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { linkTable } from '../memory/links.ts'
import { MEMORY_REF } from '../memory/paths.ts'
import { sessionTable } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { warmBrief } from '../recall/brief/warm.ts'
import { refreshIndex } from '../search/store.ts'
import { openClone } from './open-clone.ts'
import { trimLocalState } from './trim-state.ts'

type Step = (clone: Clone, memory: Snapshot) => unknown

const STEPS: Step[] = [
  // First, so that what is still in use is made again below.
  ({ repo }) => removeStaleCache(repo),
  (_, memory) => repeatTable(memory, { fresh: true }),
  (clone) => refreshLinks(clone),
  // The brief takes these as it finds them.
  (_, memory) => [sessionTable(memory), linkTable(memory), repeatTable(memory, { fresh: true })],
  warmStandings,
  surveyRules,
  warmBrief,
  (_, memory) => refreshIndex(memory),
  ({ repo }) => trimLocalState(repo),
]

/**
 * What the worker does once the queue is empty, so that the next hook finds little to do. In a new clone of a long
 * history that takes minutes, so `mayGoOn` is asked before each step whether a job has come meanwhile.
 */
export async function upkeep(repo: Repo, mayGoOn: () => boolean): Promise<void> {
  const clone = await openClone(repo)
  let memory = await readMemory(clone)
  for (const step of STEPS) {
    if (!mayGoOn()) return
    if (readRef(repo, MEMORY_REF) !== memory.tip) memory = await readMemory(clone)
    await step(clone, memory)
  }
}
