import type { Clone } from '../memory/clone.ts'
import { decisionsByMonth } from '../memory/decisions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { firstOf } from '../util/collections.ts'
import { withoutRepeats } from './current.ts'

const DECISIONS_WARMED = 60

/** Judges the decisions that the next `log` shows, so that it finds their standings in the cache. */
export async function warmStandings(clone: Clone, memory: Snapshot): Promise<void> {
  const newest = []
  for (const month of decisionsByMonth(memory)) {
    newest.push(...firstOf(month, DECISIONS_WARMED - newest.length, () => true))
    if (newest.length >= DECISIONS_WARMED) break
  }
  await withoutRepeats(clone, memory, newest)
}
