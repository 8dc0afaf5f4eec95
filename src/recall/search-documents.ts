import type { Amendments } from '../knowledge/amended.ts'
import { type ItemSection, itemOfEvent, itemsOfSession, type StoredItem, sectionOf } from '../knowledge/items.ts'
import { vouchedSessions, withVouchedItems } from '../knowledge/vouched.ts'
import type { Amendment } from '../memory/amendments.ts'
import { readSomeEvents } from '../memory/event.ts'
import { DAY_LOG, DECISION_LOG } from '../memory/paths.ts'
import { withReason } from '../memory/recorded.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { type Document, documentOfSession, documentsOfEvents } from '../search/documents.ts'
import { mayHold, type Query } from '../search/query.ts'

/** The index has each record as it was stored. These make a search see its corrections and its sections. */

/** One for each of the document's lines. An artifact has none. */
export function itemsOfDocument({ source }: Document): StoredItem[] {
  if (!source) return []
  return 'session' in source ? itemsOfSession(source.session) : [itemOfEvent(source.event) ?? []].flat()
}

export function corrected(stored: Document, amendments: Amendments): Document {
  const { source } = stored
  if (!source || amendments.all.length === 0) return stored
  const document = 'session' in source ? documentOfSession(withVouchedItems(source.session, amendments)) : stored
  const items = itemsOfDocument(document).map((item) => amendments.apply(item))
  return { ...document, lines: items.map((item, at) => ({ ...document.lines[at], text: withReason(item) })) }
}

/** The records whose corrections may hold the query's words, which their stored text may lack. */
export function correctedDocuments(memory: Snapshot, amendments: Amendments, query: Query, file = ''): Document[] {
  const mayHoldWords = query.words.length > 0 ? mayHold(query) : (text: string) => text.includes(file)
  const isWanted = ({ text, why, items }: Amendment['data']) => {
    const said = text ?? items[0]?.text
    return said !== undefined && mayHoldWords(`${said} ${why ?? ''}`)
  }
  const recorded = amendments.all.map(({ data }) => data).filter((data) => !data.holder && isWanted(data))
  const folders = new Set(recorded.map(({ section }) => (section === 'Diary' ? DAY_LOG : DECISION_LOG)))
  const isTarget = (text: string) => recorded.some(({ target }) => text.includes(target))
  const events = readSomeEvents(memory, [...folders], isTarget).filter(({ id }) => isTarget(id))
  const sessions = vouchedSessions(memory, amendments, isWanted)
  return [...documentsOfEvents(events), ...sessions.map(documentOfSession)].map((each) => corrected(each, amendments))
}

/** Only the lines of one section, with no title or files that could match in their place. */
export function narrowedTo(section: ItemSection, document: Document): Document | undefined {
  const isInSection = itemsOfDocument(document).map((item) => sectionOf(item) === section)
  const kept = <Each>(all: readonly Each[]) => all.filter((_, at) => isInSection[at])
  const { source } = document
  if (!source || !isInSection.includes(true)) return undefined
  if ('event' in source) return { ...document, files: [] }
  const session = { ...source.session, items: kept(source.session.items) }
  return { ...document, title: undefined, files: [], lines: kept(document.lines), source: { session } }
}
