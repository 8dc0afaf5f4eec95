import type { StoredItem } from '../items.ts'
import { nameTermsOf, sidesOf, termsOf } from '../wording.ts'

/** Whether two items make the same point. Pure. A wrong match hides a decision, so a doubtful one is no match. */

export interface Point {
  /** What is chosen. For a sentence that only turns something down, that thing's terms, each after a `!`. */
  terms: string[]
  rejected: string[]
  names: string[]
  /** Its words say which way something goes, so their order matters. */
  isDirected: boolean
}

export function pointOf({ text }: Pick<StoredItem, 'text'>): Point {
  const sides = sidesOf(text)
  const [chosen, rejected] = [termsOf(sides.chosen), termsOf(sides.rejected)]
  return {
    terms: chosen.length > 0 ? chosen : rejected.map((term) => `!${term}`),
    rejected: rejected.filter((term) => !chosen.includes(term)),
    names: nameTermsOf(sides.chosen),
    isDirected: /\b(before|after|into|to|than|over|then|under|inside)\b/i.test(text),
  }
}

const sharedTerms = (a: Point, b: Point) => a.terms.filter((term) => b.terms.includes(term))
const turnsDown = (a: Point, b: Point) => a.rejected.some((term) => b.terms.includes(term))
const hasOwnName = (a: Point, b: Point) => a.names.some((name) => !b.terms.includes(name))

function disagree(a: Point, b: Point): boolean {
  if (turnsDown(a, b) || turnsDown(b, a) || (hasOwnName(a, b) && hasOwnName(b, a))) return true
  return a.isDirected && b.isDirected && sharedTerms(a, b).join() !== sharedTerms(b, a).join()
}

/** How much of the longer sentence the shorter one must cover. */
export const MIN_COVER = 0.75

/** For items of any two sessions: the shorter has no word of its own, and little is added to it. */
export function isRepeat(a: Point, b: Point): boolean {
  const [fewer, more] = a.terms.length <= b.terms.length ? [a, b] : [b, a]
  if (fewer.terms.length === 0 || fewer.terms.length < MIN_COVER * more.terms.length) return false
  if (!fewer.terms.every((term) => more.terms.includes(term))) return false
  // "Retry" and "Retry 3 times" differ, and so do "No cache for prices" and "No logs for prices".
  const rejectsOther =
    a.rejected.length > 0 && b.rejected.length > 0 && !a.rejected.some((term) => b.rejected.includes(term))
  return !hasOwnName(more, fewer) && !rejectsOther && !disagree(a, b)
}

const MIN_SHARED = 0.66

/** For what was recorded and what was inferred from the same piece of work, which seldom use the same words. */
export function isRewording(a: Point, b: Point): boolean {
  const shared = sharedTerms(a, b).length
  const fewest = Math.min(a.terms.length, b.terms.length)
  const isEnough =
    shared >= 2 || (shared === 1 && sharedTerms(a, b).some((term) => [...a.names, ...b.names].includes(term)))
  return isEnough && shared >= MIN_SHARED * fewest && !disagree(a, b)
}
