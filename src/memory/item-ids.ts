import { locatorFor } from '../conversation/locate.ts'
import { type Item, SECTIONS } from '../conversation/summary.ts'
import type { Turn } from '../conversation/turn.ts'
import { derivedId } from './mint.ts'
import type { Session } from './session-file.ts'

/** A session's items have no events. They are cited, superseded and forgotten by these ids. */

export const placeId = (session: string, place: string): string => derivedId('item', session, place)

/** The only id that older releases know. It changes with the wording. */
export const textId = (session: string, text: string): string => derivedId('decision.inferred', session, text)

/** The id to show and to store. It stays the same when the session is captured again. */
export function itemId(session: string, { keptId, places = [], text }: Item): string {
  return keptId ?? (places[0] ? placeId(session, places[0]) : textId(session, text))
}

/** Every id that names the item, `itemId` first. Look up an id that was stored or typed among these. */
export const idsOfItem = (session: string, item: Item): string[] => [
  ...new Set([itemId(session, item), ...(item.formerIds ?? []), textId(session, item.text)]),
]

/** For an item that has no sentence to itself. A list of files moves from turn to turn, so its turn is left out. */
function sparePlace({ section, turn }: Item, sharedPlace: string | undefined, isFree: (place: string) => boolean) {
  const stem = sharedPlace ?? `${section === 'Context' ? 0 : turn}x${SECTIONS.indexOf(section)}`
  let nth = 1
  while (!isFree(`${stem}+${nth}`)) nth++
  return `${stem}+${nth}`
}

/** The ids that an item takes over from the stored items that it replaces. */
function inheritedIds(session: string, item: Item, replaced: readonly Item[]): Pick<Item, 'keptId' | 'formerIds'> {
  const [id, ...others] = replaced.flatMap((old) => [
    itemId(session, old),
    ...(old.formerIds ?? []),
    // A clone with an older release may have superseded a decision by the id of its wording.
    ...(old.section === 'Decisions' && old.text !== item.text ? [textId(session, old.text)] : []),
  ])
  const formerIds = [...new Set(others)].filter((other) => other !== id)
  return {
    ...(id && id !== itemId(session, item) && { keptId: id }),
    ...(formerIds.length > 0 && { formerIds }),
  }
}

/**
 * Gives each item its places, no two items sharing one. An item that replaces a stored one, by having its text
 * or by coming from the same sentence, keeps that one's id.
 */
export function withItemIds(session: Session, turns: readonly Turn[], stored: readonly Item[] = []): Session {
  const { name } = session
  const locate = locatorFor(turns)
  const placesOf = (item: Item) => locate(item).map(({ place }) => place)
  const items = session.items.map(({ places: _places, keptId: _keptId, formerIds: _formerIds, ...item }): Item => item)

  const unmatched = new Set(stored)
  const twins = items.map(({ text }) => {
    const twin = [...unmatched].find((old) => old.text === text)
    if (twin) unmatched.delete(twin)
    return twin
  })
  const found = items.map((item, at) => twins[at]?.places ?? placesOf(item))

  // Stored items are located again, since an older release stored no places and thinning moves them.
  const replaced = twins.map((twin) => (twin ? [twin] : []))
  for (const old of unmatched) {
    const heirs = placesOf(old).flatMap((place) => [...items.keys()].filter((at) => found[at]?.includes(place)))
    const reworded = heirs.filter((at) => !twins[at])
    const heir = reworded.find((at) => replaced[at]?.length === 0) ?? reworded[0]
    if (heir !== undefined) replaced[heir]?.push(old)
  }

  const taken = new Set(twins.flatMap((twin) => twin?.places ?? []))
  const inUse = new Set(replaced.flat().flatMap((old) => [itemId(name, old), ...(old.formerIds ?? [])]))
  const firstPlaces = items.map((item, at) => {
    if (twins[at]?.places) return undefined
    const isHeir = Boolean(replaced[at]?.length)
    const isFree = (place: string) => !taken.has(place) && (isHeir || !inUse.has(placeId(name, place)))
    const place = found[at]?.find(isFree) ?? sparePlace(item, found[at]?.[0], isFree)
    taken.add(place)
    return place
  })
  const identified = items.map((item, at) => {
    const [first, own = []] = [firstPlaces[at], found[at]]
    const places = first ? [first, ...own.filter((place) => !taken.has(place) && taken.add(place))] : own
    const placed = { ...item, places }
    return { ...placed, ...inheritedIds(name, placed, replaced[at] ?? []) }
  })
  return { ...session, items: identified }
}
