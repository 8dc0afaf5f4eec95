import type { Decision } from '../../memory/decisions.ts'
import type { Amendments } from '../amended.ts'
import type { StoredItem } from '../items.ts'
import { type Standing, stillHolds } from './standing.ts'
import type { Verdict } from './subject.ts'

/** Where a superseding decision takes effect. Pure. */

type VerdictOf = (item: StoredItem) => Verdict

const isUnmerged = ({ state }: Verdict) => state === 'on-branch' || state === 'elsewhere'

/** The other decisions that supersede the same one. */
const rivalsOf = (item: StoredItem, amendments: Amendments): Decision[] => {
  if (!item.supersedes) return []
  const all = amendments.supersedersOf({ id: item.supersedes })
  return all.some(({ id }) => id === item.id) ? all.filter(({ id }) => id !== item.id) : []
}

/** The decisions whose own standing bears on this item's. */
export function contendersOf(item: StoredItem, amendments: Amendments): Decision[] {
  const rivals = rivalsOf(item, amendments)
  return [...rivals, ...[item, ...rivals].flatMap((each) => amendments.supersedersOf(each))]
}

/** A superseder whose own work was undone supersedes nothing. One on an unmerged branch counts only there. */
export function supersessionOf(
  item: StoredItem,
  amendments: Amendments,
  verdictOf: VerdictOf,
): Pick<Standing, 'by' | 'supersededOn'> {
  const live = amendments.supersedersOf(item).filter((each) => stillHolds(verdictOf(each)))
  const inForce = live.filter((each) => isInForce(each, item, verdictOf))
  const by = inForce.findLast((each) => amendments.retirementsOf(each).length === 0) ?? inForce.at(-1)
  if (by) return { by: by.id }
  const pending = live.findLast((each) => amendments.retirementsOf(each).length === 0)
  return pending ? { supersededOn: pending.branch ?? 'another branch' } : {}
}

/** Whether the decision applies where the item is read: in the checked-out code, or on a branch that both are on. */
function isInForce(decision: StoredItem, item: StoredItem, verdictOf: VerdictOf): boolean {
  const verdict = verdictOf(decision)
  if (!isUnmerged(verdict) || verdict.isHere) return true
  return decision.branch === item.branch && isUnmerged(verdictOf(item))
}

/** A conflict ends when one side is retired or superseded, or when someone has confirmed both. */
export function conflictsOf(item: StoredItem, amendments: Amendments, verdictOf: VerdictOf): string[] {
  const own = amendments.apply(item)
  return rivalsOf(item, amendments)
    .map((rival) => amendments.apply(rival))
    .filter((rival) => !rival.retired && !(rival.confirmed && own.confirmed) && rival.text !== own.text)
    .filter((rival) => stillHolds(verdictOf(rival)) && !supersessionOf(rival, amendments, verdictOf).by)
    .filter((rival) => isInForce(rival, item, verdictOf) && isInForce(item, rival, verdictOf))
    .map(({ id }) => id)
}
