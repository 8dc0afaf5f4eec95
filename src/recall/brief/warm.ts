import { workTreeAt } from '../../git/repo.ts'
import { changedFiles } from '../../git/work-tree.ts'
import { findHarness } from '../../harness/by-name.ts'
import { writeCache } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import { forgottenIds } from '../../memory/forgotten.ts'
import { sessionPath } from '../../memory/paths.ts'
import { ageNote } from '../../memory/quote.ts'
import { sessionTable } from '../../memory/sessions.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { recentlySeen, type Seen } from '../../sessions/seen.ts'
import { uniqueBy } from '../../util/collections.ts'
import { recency } from '../../util/time.ts'
import { frameOf } from '../at-start.ts'
import { refreshRecallIndex } from '../index/store.ts'
import { readTiedRules } from '../tell/tied-rules.ts'
import { briefInFull, composeBrief } from './brief.ts'
import { OWN_PAST } from './digest.ts'
import { basisOf, savePrepared } from './prepared.ts'

const OWN_KEPT = 6

/** This person's last sessions, and their last on each branch, however old. That takes the whole history. */
function ownPast(clone: Clone, memory: Snapshot): string[] {
  const own = sessionTable(memory)
    .find(clone.person.email.toLowerCase())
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

/** The next session is likely to be of the same agent as the last, and in the same work tree. */
async function prepareBrief(clone: Clone, memory: Snapshot, { agent }: Seen): Promise<void> {
  const changed = changedFiles(clone.repo)
  const request = { occasion: 'start', harness: findHarness(agent), changed, isAhead: true } as const
  const { room } = frameOf(clone, { ...request, session: { agent, id: 'next' } })
  const basis = basisOf(clone, memory, request, room)
  const { text, points, shown, chosen, digest } = await briefInFull(clone, memory, request, room)
  // What is said of a handover depends on the time and on the reader.
  if (!basis || digest.handovers.length > 0) return
  const sessions = [chosen.last ?? [], chosen.earlier, chosen.teammates]
    .flat()
    .map(({ agent, id, endedAt }) => ({ agent, id, endedAt, age: ageNote(endedAt) }))
  savePrepared(clone, request, { basis, text, points, shown, sessions, storedUntil: chosen.storedUntil })
}

/** Fills the caches that the next hooks read. */
export async function warmBrief(clone: Clone, memory: Snapshot): Promise<void> {
  if (!memory.tip) return
  warmRecall(clone, memory)
  writeCache(clone.repo, OWN_PAST, ownPast(clone, memory))
  const [last] = recentlySeen(clone.repo, 1)
  if (last) await prepareBrief({ ...clone, repo: workTreeAt(clone.repo, last.root) }, memory, last)
  else await composeBrief(clone, memory, { occasion: 'start' })
}
