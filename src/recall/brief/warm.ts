import { writeCache } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import { sessionPath } from '../../memory/paths.ts'
import { isBy } from '../../memory/person.ts'
import { storedSessions } from '../../memory/sessions.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { forgottenIds } from '../../search/forgotten.ts'
import { uniqueBy } from '../../util/collections.ts'
import { recency } from '../../util/time.ts'
import { refreshRecallIndex } from '../index/store.ts'
import { readTiedRules } from '../tell/tied-rules.ts'
import { composeBrief } from './brief.ts'
import { OWN_PAST } from './digest.ts'

const OWN_KEPT = 6

/** This person's last sessions, and their last on each branch, however old. That takes the whole history. */
function ownPast(clone: Clone, memory: Snapshot): string[] {
  const own = storedSessions(memory)
    .filter((row) => isBy(row, clone.person))
    .sort((a, b) => recency(b.endedAt) - recency(a.endedAt))
  const lastOnBranch = uniqueBy(own, ({ branch }) => branch)
  const kept = [...new Set([...own.slice(0, OWN_KEPT), ...lastOnBranch.slice(0, OWN_KEPT)])]
  return kept.map(({ name, startedAt }) => sessionPath(name, startedAt))
}

/** Fills the caches of the prompt and file hooks. */
export function warmRecall(clone: Clone, memory: Snapshot): void {
  if (!memory.tip) return
  refreshRecallIndex(memory)
  readTiedRules(clone, memory)
  forgottenIds(memory)
}

/** Fills the caches that the next hooks read. */
export async function warmBrief(clone: Clone, memory: Snapshot): Promise<void> {
  if (!memory.tip) return
  warmRecall(clone, memory)
  writeCache(clone.repo, OWN_PAST, ownPast(clone, memory))
  await composeBrief(clone, memory, { occasion: 'start' })
}
