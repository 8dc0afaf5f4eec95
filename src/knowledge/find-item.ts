import type { Clone } from '../memory/clone.ts'
import { type AuditEvent, ordered, readEvents, readSomeEvents } from '../memory/event.ts'
import { isForgottenItem } from '../memory/forget/items.ts'
import { readLinkEvents, readLinks } from '../memory/links.ts'
import { DAY_LOG, DECISION_LOG, INDEX_LOG, SESSIONS } from '../memory/paths.ts'
import { MEMORY_LINE_REMOVED } from '../memory/recorded.ts'
import { readSessions } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { queuedEvents } from '../queue/waiting.ts'
import { uniqueBy } from '../util/collections.ts'
import { UserError } from '../util/errors.ts'
import { clip, oneLine } from '../util/text.ts'
import { type Amendments, amendmentsOf } from './amended.ts'
import { decisionsOfLink } from './history.ts'
import { idsOf, itemOfEvent, itemsOfSession, type StoredItem, sectionOf } from './items.ts'
import { withVouchedItems } from './vouched.ts'

/** A line of MEMORY.md. Correcting or restoring one adds a new line, which the old one's id then names. */
export interface LineHistory {
  /** The additions, the current one last. */
  versions: AuditEvent[]
  /** The additions with the current text that are still in the file. */
  standing: AuditEvent[]
  removal?: AuditEvent
}

export interface Located {
  /** In its stored words. */
  item: StoredItem
  line?: LineHistory
}

const MIN_PREFIX_LENGTH = 4
/** No two ids of one memory are likely to share this much, so the search ends at the first. */
const TELLING_PREFIX_LENGTH = 8
const SHOWN_MATCHES = 5

function locateLine(first: AuditEvent, events: readonly AuditEvent[], amendments: Amendments): Located[] {
  const next = new Map(amendments.all.flatMap(({ data }) => (data.successor ? [[data.target, data.successor]] : [])))
  const previous = new Map([...next].map(([target, successor]) => [successor, target]))
  const versions = [first]
  const unseen = (id?: string) => events.find((event) => event.id === id && !versions.includes(event))
  for (let at = unseen(previous.get(first.id)); at; at = unseen(previous.get(at.id))) versions.unshift(at)
  for (let at = unseen(next.get(first.id)); at; at = unseen(next.get(at.id))) versions.push(at)

  const current = versions.at(-1) ?? first
  const removalOf = ({ id }: AuditEvent) =>
    events.find(({ type, data }) => type === MEMORY_LINE_REMOVED && data.target === id)
  const standing = events.filter(
    (each) => each.type === current.type && each.data.text === current.data.text && !removalOf(each),
  )
  const item = itemOfEvent(standing.includes(current) ? current : (standing[0] ?? current))
  return item
    ? [{ item, line: { versions, standing, removal: standing.length > 0 ? undefined : removalOf(current) } }]
    : []
}

/** The places to look, the cheapest first. */
function* search(clone: Clone, memory: Snapshot, amendments: Amendments, start: string): Generator<Located[]> {
  const isMeant = (item: Pick<StoredItem, 'id' | 'aliases'>) => idsOf(item).some((id) => id.startsWith(start))
  const amongEvents = (events: readonly AuditEvent[]) =>
    events.filter(isMeant).flatMap((event) => [itemOfEvent(event) ?? []].flat().map((item) => ({ item })))
  const inLogs = (folder: string) => amongEvents(readSomeEvents(memory, [folder], (line) => line.includes(start)))
  const queued = queuedEvents(clone.repo)
  const isOfIndex = (event: AuditEvent) =>
    event.type === MEMORY_LINE_REMOVED || itemOfEvent(event)?.section === 'Memory'
  const index = ordered([...readEvents(memory, INDEX_LOG), ...queued.filter(isOfIndex)])
  yield index.filter(isMeant).flatMap((event) => locateLine(event, index, amendments))
  yield [...inLogs(DECISION_LOG), ...amongEvents(queued.filter((event) => !isOfIndex(event)))]

  const forgotten = memory.forgotten()
  for (const year of memory.children(SESSIONS).reverse()) {
    for (const month of memory.children(`${SESSIONS}/${year}`).reverse()) {
      yield readSessions(memory, `${SESSIONS}/${year}/${month}`)
        .flatMap((session) => itemsOfSession(withVouchedItems(session, amendments)))
        .filter((item) => isMeant(item) && !isForgottenItem(item.session ?? '', item, forgotten))
        .map((item) => ({ item }))
    }
  }
  yield inLogs(DAY_LOG)
  // A link keeps its copy of a decision that a later capture left out.
  const links = readLinks(memory).filter(({ decisions }) => decisions.some((id) => id.startsWith(start)))
  yield readLinkEvents(memory, links)
    .flatMap(decisionsOfLink)
    .filter(isMeant)
    .map((item) => ({ item }))
}

/** The items that have an id which starts with what was typed. An amendment's id names the item that it amends. */
export function findItems(clone: Clone, memory: Snapshot, typed: string): Located[] {
  if (typed.length < MIN_PREFIX_LENGTH) return []
  const amendments = amendmentsOf(clone, memory)
  const isTelling = typed.length >= TELLING_PREFIX_LENGTH
  const start = (isTelling && amendments.all.find(({ id }) => id.startsWith(typed))?.data.target) || typed
  const found: Located[] = []
  for (const more of search(clone, memory, amendments, start)) {
    found.push(...more.filter(({ item }) => !found.some((known) => idsOf(known.item).includes(item.id))))
    if (isTelling && found.length > 0) break
  }
  return uniqueBy(found, ({ item }) => item.id)
}

/** The only one, or an error that says what was found. */
export function onlyItem(found: readonly Located[], typed: string, what = 'item'): Located {
  const [first, second] = found
  const shown = clip(oneLine(typed), 80)
  if (!first) {
    throw new UserError(`There is no ${what} "${shown}".`, {
      hint: `Give at least ${MIN_PREFIX_LENGTH} characters of an id from \`baton log\`, \`baton search\` or \`baton show SESSION --ids\`. A personal rule is changed with \`baton rules\`.`,
    })
  }
  if (!second) return first
  const lines = found
    .slice(0, SHOWN_MATCHES)
    .map(({ item }) => `  ${item.id}  ${sectionOf(item)}: ${clip(item.text, 80)}`)
  throw new UserError([`"${shown}" matches ${found.length} ${what}s:`, ...lines].join('\n'), {
    hint: 'Give more of the id.',
  })
}

export const findItem = (clone: Clone, memory: Snapshot, typed: string): Located =>
  onlyItem(findItems(clone, memory, typed), typed)
