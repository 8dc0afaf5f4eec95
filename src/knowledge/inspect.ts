import type { Amendment } from '../memory/amendments.ts'
import type { Clone } from '../memory/clone.ts'
import { ordered } from '../memory/event.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { type Amendments, amendmentsOf } from './amended.ts'
import { asTheyStand } from './current.ts'
import type { Located } from './find-item.ts'
import type { StoredItem } from './items.ts'
import type { Standing } from './standing/standing.ts'

/** One item, with all that was said of it. */
export interface Inspected extends Located {
  now: StoredItem & Standing
  /** Oldest first. */
  changes: Amendment[]
  amendments: Amendments
}

/** Whether a memory line holds is decided by MEMORY.md alone, which `baton edit` and older releases also change. */
function asLineStands(now: StoredItem & Standing, { line }: Located): StoredItem & Standing {
  if (!line?.removal) return line ? { ...now, state: 'current', by: undefined, retired: undefined } : now
  const { id, author, agent = null, time } = line.removal
  const retired = now.retired ?? { id, author, agent, time, why: null }
  return { ...now, state: 'retired', by: retired.id, retired }
}

export async function inspect(clone: Clone, memory: Snapshot, located: Located): Promise<Inspected> {
  const amendments = amendmentsOf(clone, memory)
  const [judged = { ...located.item, state: 'current' as const }] = await asTheyStand(clone, memory, [located.item])
  const changes = ordered([judged, ...(located.line?.versions ?? [])].flatMap((each) => amendments.of(each)))
  return { ...located, now: asLineStands(judged, located), changes, amendments }
}
