import type { Item } from '../conversation/summary.ts'
import { isLesson } from './index/entry.ts'

/** These are added to a factor of one. */
const WORTH = { topRanked: 0.3, namesCode: 0.5, lesson: 0.3 }

/** A shorter line is mostly a heading or a member of a list, and means little away from its neighbours. */
const WHOLE_LENGTH = 100
const IDENTIFIERS = /[a-z][A-Z]\w+|[a-zA-Z]_\w+/g
/** True when it was said, and of no use to a later session. */
const PASSING =
  /^(Done|Proposed): |\b(tests?|checks?) (now |still |all )?pass(es|ed|ing)?\b(?! (only|if|when|unless)\b)|\bcommit(ted)? (created|successfully|and pushed)|\bfiles? changed|^(I'll|I will|Let me|Now I|You can) /i

export const isPassing = ({ text }: Item): boolean => PASSING.test(text)

/** How much an item has to say, whatever is asked. `among` is the number of items in its session. */
export function worthOf(item: Item, among: number): number {
  const identifiers = Math.min(2, item.text.match(IDENTIFIERS)?.length ?? 0)
  const asFinding = Math.min(1, item.text.length / WHOLE_LENGTH) * (isPassing(item) ? 0.4 : 1)
  return (
    (1 + WORTH.topRanked * Math.max(0, 1 - (item.rank - 1) / among)) *
    (1 + (WORTH.namesCode * identifiers) / 2) *
    (isLesson(item) ? 1 + WORTH.lesson : asFinding)
  )
}
