import { readHead } from '../git/work-tree.ts'
import type { Clone } from '../memory/clone.ts'
import type { Session } from '../memory/session-file.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { type Amendments, amendmentsOf } from './amended.ts'
import { historyAt } from './history.ts'
import { itemsOfSession, type StoredItem } from './items.ts'
import { verdictsOn } from './standing/check.ts'
import { type Standing, stillHolds } from './standing/standing.ts'
import type { CodeEvidence, Verdict } from './standing/subject.ts'
import { conflictsOf, contendersOf, supersessionOf } from './standing/supersession.ts'

/** The one place that says what an item says now and how it stands. Whatever shows an item asks here. */

export interface Judging {
  /** For hooks. The work is bounded at any size, and what the worker has yet to work out may be left unsaid. */
  quick?: boolean
  /** The links, if the caller has already read them. */
  evidence?: CodeEvidence
}

function standingOf(item: StoredItem, amendments: Amendments, verdictOf: (item: StoredItem) => Verdict): Standing {
  const { retired, confirmed } = amendments.apply(item)
  if (retired) return { state: 'retired', by: retired.id }
  const { by, supersededOn } = supersessionOf(item, amendments, verdictOf)
  if (by) return { state: 'superseded', by }
  const { state: inGit } = verdictOf(item)
  const state = confirmed?.overrules === inGit ? 'current' : inGit
  if (!stillHolds({ state })) return { state }
  const conflictsWith = conflictsOf(item, amendments, verdictOf)
  return { state, supersededOn, ...(conflictsWith.length > 0 && { conflictsWith }) }
}

/** The items in the same order, each in its corrected words and with its standing. */
export async function asTheyStand<Each extends StoredItem>(
  clone: Clone,
  memory: Snapshot,
  items: readonly Each[],
  { evidence }: Judging = {},
): Promise<(Each & Standing)[]> {
  if (items.length === 0) return []
  const amendments = amendmentsOf(clone, memory)
  const judged = [...items, ...items.flatMap((item) => contendersOf(item, amendments))]
  const verdicts = await verdictsOn(clone, judged, evidence ?? historyAt(clone, memory), readHead(clone.repo))
  const byItem = new Map(judged.map((item, at) => [item.id, verdicts[at]]))
  const verdictOf = ({ id }: StoredItem): Verdict => byItem.get(id) ?? { state: 'current' }
  return items.map((item) => ({ ...amendments.apply(item), ...standingOf(item, amendments, verdictOf) }))
}

/** The same, with one entry for each point. */
export async function withoutRepeats<Each extends StoredItem>(
  clone: Clone,
  memory: Snapshot,
  items: readonly Each[],
  judging: Judging = {},
): Promise<(Each & Standing)[]> {
  const judged = await asTheyStand(clone, memory, items, judging)
  return judged.filter(({ text }, at) => judged.findIndex((other) => other.text === text) === at)
}

/** The next steps of these sessions that nobody has done or retired. */
export async function standingSteps(clone: Clone, memory: Snapshot, sessions: readonly Session[], judging?: Judging) {
  const steps = sessions.flatMap(itemsOfSession).filter(({ section }) => section === 'Next steps')
  return (await asTheyStand(clone, memory, steps, judging)).filter(stillHolds)
}
