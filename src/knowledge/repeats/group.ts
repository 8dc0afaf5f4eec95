import { dayOf } from '../../memory/paths.ts'
import { groupBy } from '../../util/collections.ts'
import { HOUR_MS } from '../../util/time.ts'
import type { StoredItem } from '../items.ts'
import { isRepeat, isRewording, MIN_COVER, type Point } from './point.ts'

/** Sorts items into groups that each make one point. Pure. */

export type Pointed = Pick<StoredItem, 'inferred' | 'section' | 'session' | 'email' | 'startedAt' | 'time'> & {
  point: Point
}

/** Bounds the work where thousands of items share their rarest word. */
const MAX_COMPARED = 100

type Pair<Each> = [Each, Each]

/** Each is compared only with those that have one of its rarest terms. A repeat cannot lack them all. */
function* repeatsAmong<Each extends Pointed>(items: readonly Each[]): Generator<Pair<Each>> {
  const counts = new Map<string, number>()
  for (const { point } of items) for (const term of point.terms) counts.set(term, (counts.get(term) ?? 0) + 1)
  const earlier = new Map<string, Each[]>()
  const twins = new Map<string, Each>()
  for (const item of items) {
    const { terms } = item.point
    const wording = JSON.stringify(item.point)
    const twin = terms.length > 0 && twins.get(wording)
    if (twin) {
      yield [twin, item]
      continue
    }
    twins.set(wording, item)
    const rarest = terms
      .toSorted((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0))
      .slice(0, Math.floor(terms.length * (1 - MIN_COVER)) + 1)
    for (const other of new Set(rarest.flatMap((term) => earlier.get(term)?.slice(-MAX_COMPARED) ?? []))) {
      // Two decisions that were both written on purpose are one only if their words are the same.
      if ((item.inferred || other.inferred) && isRepeat(item.point, other.point)) yield [other, item]
    }
    for (const term of terms) earlier.get(term)?.push(item) ?? earlier.set(term, [item])
  }
}

/** A decision recorded in a terminal has no session, and belongs to the one that its author had open. */
const isSameWork = (recorded: Pointed, { session, startedAt = '', time }: Pointed) =>
  recorded.session
    ? recorded.session === session
    : recorded.time >= startedAt && Date.parse(recorded.time) <= Date.parse(time) + HOUR_MS

/** An inferred sentence joins only its closest recorded one, so that it never ties two of those together. */
function* rewordingsAmong<Each extends Pointed>(items: readonly Each[]): Generator<Pair<Each>> {
  const recorded = groupBy(
    items.filter(({ inferred }) => !inferred),
    ({ session, email, time }) => session ?? `${email} ${dayOf(time)}`,
  )
  for (const item of recorded.size > 0 ? items.filter(({ inferred }) => inferred) : []) {
    const { session = '', email, startedAt = item.time, time, point } = item
    const keys = new Set([session, `${email} ${dayOf(startedAt)}`, `${email} ${dayOf(time)}`])
    const overlap = (other: Each) => other.point.terms.filter((term) => point.terms.includes(term)).length
    const [closest] = [...keys]
      .flatMap((key) => recorded.get(key) ?? [])
      .filter((other) => isSameWork(other, item) && isRewording(other.point, point))
      .sort((a, b) => overlap(b) - overlap(a))
    if (closest) yield [closest, item]
  }
}

/** The groups of two or more. Items of different sections are never one. */
export function groupRepeats<Each extends Pointed>(items: readonly Each[]): Each[][] {
  const groups = new Map<Each, Each[]>()
  function join(a: Each, b: Each, mayJoin: (joined: Each[]) => boolean): void {
    const [one, other] = [groups.get(a) ?? [a], groups.get(b) ?? [b]]
    if (one === other) return
    const [small, large] = one.length < other.length ? [one, other] : [other, one]
    if (!mayJoin([small, large].flatMap((group) => group.find(({ inferred }) => !inferred) ?? []))) return
    for (const item of small) large.push(item)
    for (const item of [a, b, ...small]) groups.set(item, large)
  }
  const saySame = ([a, b]: Each[]) => !a || !b || a.point.terms.join() === b.point.terms.join()
  for (const section of groupBy(items, ({ section }) => section).values()) {
    for (const [a, b] of [...repeatsAmong(section), ...rewordingsAmong(section)]) join(a, b, saySame)
  }
  return [...new Set(groups.values())]
}
