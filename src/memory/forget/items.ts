import { locatorFor } from '../../conversation/locate.ts'
import type { Item } from '../../conversation/summary.ts'
import type { Turn } from '../../conversation/turn.ts'
import { idsOfItem, placeId, textId, withItemIds } from '../item-ids.ts'
import { derivedId } from '../mint.ts'
import type { Session } from '../session-file.ts'
import type { Files } from '../snapshot.ts'
import { fingerprintsOf, idsWithin, wordingIdsAround } from './fingerprints.ts'
import { PURGED } from './quotes.ts'
import { readTombstones, type Tombstone } from './tombstone.ts'

/** How a session's items, and its title, are forgotten one by one. */

export const titleId = (session: string): string => derivedId('title', session)

/** The item's own ids, and those of all the sentences that it came from. */
const originIds = (session: string, item: Item): string[] => [
  ...new Set([...idsOfItem(session, item), ...(item.places ?? []).map((place) => placeId(session, place))]),
]

/** A title is often an item that was cut short. */
const isTitleFrom = (title: string, { text }: Item): boolean =>
  text.replace(/^User: /, '').startsWith(title.replace(/…$/, ''))

export const sessionTombstones = (session: string, ids: readonly string[]): Tombstone[] =>
  [...new Set(ids)].map((id) => ({ id, session, purged: false }))

/** The first is the item's own. A sentence that another item also has gets none, so that only this item goes. */
export function tombstonesOfItem({ name, title, items }: Session, item: Item): Tombstone[] {
  const others = items.filter(({ text }) => text !== item.text)
  // A file's path would pass for a sentence.
  const sentences = item.section === 'Context' ? [] : fingerprintsOf(name, item.text)
  const shared = new Set(others.flatMap(({ text }) => fingerprintsOf(name, text)))
  return sessionTombstones(name, [
    ...originIds(name, item),
    ...sentences.filter((id) => !shared.has(id)),
    ...(isTitleFrom(title, item) ? [titleId(name), textId(name, title)] : []),
  ])
}

/** A quick test, for an item that was read from the memory. */
export const isForgottenItem = (session: string, item: Item, forgotten: ReadonlySet<string>): boolean =>
  forgotten.size > 0 && originIds(session, item).some((id) => forgotten.has(id))

/** A session that was just distilled from these turns, without what was forgotten of it, however that is worded now. */
export function withoutForgotten(distilled: Session, turns: readonly Turn[], memory: Files): Session {
  const { name } = distilled
  const own = memory.forgotten().size > 0 ? readTombstones(memory).filter(({ session }) => session === name) : []
  if (own.length === 0) return distilled
  const forgotten = new Set(own.map(({ id }) => id))
  const hasAny = (ids: readonly string[]) => ids.some((id) => forgotten.has(id))
  const holdsForgotten = (text: string) => hasAny(idsWithin(name, text))

  const session = distilled.items.every(({ places }) => places) ? distilled : withItemIds(distilled, turns)
  const locate = locatorFor(turns)
  const gone = session.items.filter(
    (item) =>
      isForgottenItem(name, item, forgotten) ||
      holdsForgotten(item.text) ||
      // An older release's tombstone names only the wording of its day, which the transcript still has.
      locate(item).some((sentence) => hasAny(wordingIdsAround(name, sentence))),
  )
  const { title, branch, files, items } = session
  const isTitleGone =
    forgotten.has(titleId(name)) || holdsForgotten(title) || gone.some((item) => isTitleFrom(title, item))
  return {
    ...session,
    title: isTitleGone ? PURGED : title,
    branch: branch && forgotten.has(textId(name, branch)) ? undefined : branch,
    files: files.filter((file) => !forgotten.has(textId(name, file))),
    items: items.filter((item) => !gone.includes(item)),
  }
}
