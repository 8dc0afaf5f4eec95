import { type Amendment, amendmentsAmong, readAmendments, supersedersAmong } from '../memory/amendments.ts'
import type { Clone } from '../memory/clone.ts'
import type { Decision } from '../memory/decisions.ts'
import { ordered } from '../memory/event.ts'
import { ITEM_CONFIRMED, ITEM_CORRECTED, ITEM_RETIRED } from '../memory/recorded.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { queuedEvents } from '../queue/waiting.ts'
import { groupBy, uniqueBy } from '../util/collections.ts'
import { compareText } from '../util/text.ts'
import { idsOf, type StoredItem } from './items.ts'
import type { Act, Amended } from './standing/standing.ts'

type Named = Pick<StoredItem, 'id' | 'aliases'>
type Worded = Named & Pick<StoredItem, 'text' | 'why' | 'inferred' | 'tentative'>

const actOf = ({ id, author, agent, time, commit }: Amendment): Act => ({
  id,
  author,
  agent: agent ?? null,
  time,
  commit,
})

/** What people have said of items since they were stored. It needs no look at the code. */
export class Amendments {
  private readonly byTarget: Map<string, { amendment: Amendment }[]>
  private readonly bySuperseded: Map<string | undefined, Decision[]>

  constructor(
    readonly all: readonly Amendment[],
    readonly superseders: readonly Decision[],
  ) {
    const named = all.flatMap((amendment) =>
      [amendment.data.target, ...amendment.data.aliases, amendment.data.successor ?? []]
        .flat()
        .map((id) => ({ id, amendment })),
    )
    this.byTarget = groupBy(named, ({ id }) => id)
    this.bySuperseded = groupBy(superseders, ({ supersedes }) => supersedes)
  }

  concerns(id: string): boolean {
    return this.byTarget.has(id) || this.bySuperseded.has(id)
  }

  /** Oldest first. */
  of(item: Named): Amendment[] {
    return ordered(idsOf(item).flatMap((id) => this.byTarget.get(id)?.map(({ amendment }) => amendment) ?? []))
  }

  /** The decisions that name it as superseded, oldest first, without those that a confirmation overruled. */
  supersedersOf(item: Named): Decision[] {
    const overruled = this.overruled(item)
    return idsOf(item)
      .flatMap((id) => this.bySuperseded.get(id) ?? [])
      .filter(({ id }) => !overruled.has(id) && id !== item.id)
      .sort((a, b) => compareText(a.time, b.time) || compareText(a.id, b.id))
  }

  /** A confirmation lifts only what its author had seen, so one made elsewhere at the same time hides nothing. */
  private overruled(item: Named): Set<string> {
    return new Set(this.of(item).flatMap(({ type, data }) => (type === ITEM_CONFIRMED ? data.replaces : [])))
  }

  /** The retirements that stand. */
  retirementsOf(item: Named): Amendment[] {
    const overruled = this.overruled(item)
    return this.of(item).filter(({ id, type }) => type === ITEM_RETIRED && !overruled.has(id))
  }

  /** The item in the words of its last correction. Those were written on purpose, so it is no longer inferred. */
  apply<Each extends Worded>(item: Each): Each & Amended {
    const own = this.of(item)
    if (own.length === 0) return item
    const amended: Each & Amended = { ...item }
    for (const amendment of own) {
      const { type, data } = amendment
      if (type === ITEM_CORRECTED && data.text) {
        amended.corrected = { ...actOf(amendment), was: item.text }
        // An inferred reason is a part of the old text, so it goes with that text.
        amended.why = data.why ?? (amended.inferred ? undefined : amended.why)
        amended.text = data.text
        amended.inferred = false
      } else if (type === ITEM_CORRECTED && data.successor === item.id) {
        amended.corrected = actOf(amendment)
      } else if (type === ITEM_CONFIRMED) {
        amended.confirmed = { ...actOf(amendment), overrules: data.state }
      } else continue
      amended.tentative = undefined
    }
    const [retirement] = this.retirementsOf(item)
    if (retirement) amended.retired = { ...actOf(retirement), why: retirement.data.why ?? null }
    return amended
  }
}

/** Includes what still waits for its commit. */
export function amendmentsOf(clone: Clone, memory: Snapshot): Amendments {
  const { amendments, superseders } = readAmendments(memory)
  const queued = queuedEvents(clone.repo)
  return new Amendments(
    ordered([...amendments, ...amendmentsAmong(queued)]),
    uniqueBy([...superseders, ...supersedersAmong(queued)], ({ id }) => id),
  )
}
