import { historyAt } from '../knowledge/history.ts'
import { withStanding } from '../knowledge/standing/check.ts'
import { describeStanding, stillHolds } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { inferredDecisions } from '../memory/decisions.ts'
import { describeSession } from '../memory/quote.ts'
import type { Session } from '../memory/session-file.ts'
import type { Snapshot } from '../memory/snapshot.ts'

/** A whole session, with a mark on each decision that no longer holds. */
export async function describeAsItStands(clone: Clone, memory: Snapshot, session: Session): Promise<string> {
  const made = inferredDecisions(session)
  const decisions = made.length > 0 ? await withStanding(clone, made, historyAt(clone, memory)) : []
  const items = session.items.map((item) => {
    const fallen = decisions.find((decision) => decision.text === item.text && !stillHolds(decision))
    return fallen ? { ...item, text: `[${describeStanding(fallen, fallen.branch)}] ${item.text}` } : item
  })
  return describeSession({ ...session, items })
}
