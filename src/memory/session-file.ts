import * as z from 'zod/mini'
import { type Item, renderItems, SECTIONS, type Section } from '../conversation/summary.ts'
import { messageOf } from '../util/errors.ts'
import { oneLine, parseJson } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { parseYaml } from '../util/yaml.ts'
import { Identifier, Line, Time } from './fields.ts'
import { sessionPath } from './paths.ts'

const Count = z.int().check(z.gte(0))

const FrontMatter = z.object({
  name: Identifier,
  id: Line,
  agent: Identifier,
  author: Line,
  email: z._default(Line, ''),
  branch: z.optional(Line),
  startedAt: Time,
  endedAt: Time,
  title: Line,
  /** `offline`, or the model that wrote the items. */
  distiller: Line,
  /** Which version of the offline distiller read it. The first wrote none. */
  distillerVersion: z.optional(Count),
  /** The last turn that the model read, and how many of its entries. Items of later turns are offline ones. */
  modelRead: z.optional(z.object({ turn: Count, entries: Count })),
  /** Source records read. */
  records: Count,
  revision: Count,
  forkedFrom: z.optional(Line),
  /** `headless` or `internal`, where no person was at the prompt. */
  automation: z.optional(Identifier),
  /** A machine's session that holds no work to continue. */
  errand: z.optional(z.boolean()),
  tokens: z.optional(z.object({ input: Count, output: Count, cacheRead: Count, cacheWrite: Count })),
  /** Edited files, relative to the repository. */
  files: z._default(z.array(Line), []),
})

const WordsByRank = z.optional(z.record(z.string(), z.string().check(z.regex(/^\w[\w.+ ]*$/))))

/** What is known of items besides their lines, by rank. Older releases would read it as text if it stood in the lines. */
const ItemFields = z.object({
  /** Where in its text each reason starts and ends. */
  reasons: z.optional(z.record(z.string(), z.tuple([Count, Count]))),
  tentative: z.optional(z.array(Count)),
  /** What each item's id is made from. A list is one string, with spaces between its members. */
  places: WordsByRank,
  keptIds: WordsByRank,
  formerIds: WordsByRank,
})
type ItemFields = z.infer<typeof ItemFields>

function byRank(items: readonly Item[], wordsOf: (item: Item) => string | undefined) {
  const entries = items.map((item) => [item.rank, wordsOf(item)]).filter(([, words]) => words)
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

function itemFieldsOf(items: readonly Item[]): ItemFields {
  const reasons = items.flatMap(({ text, why, rank }) => {
    const start = why ? oneLine(text).lastIndexOf(why) : -1
    return why && start >= 0 ? [[rank, [start, start + why.length]]] : []
  })
  const tentative = items.flatMap((item) => (item.tentative ? item.rank : [])).sort((a, b) => a - b)
  return {
    reasons: reasons.length > 0 ? Object.fromEntries(reasons) : undefined,
    tentative: tentative.length > 0 ? tentative : undefined,
    places: byRank(items, ({ places }) => places?.join(' ')),
    keptIds: byRank(items, ({ keptId }) => keptId),
    formerIds: byRank(items, ({ formerIds }) => formerIds?.join(' ')),
  }
}

function idFieldsOf({ rank, turn }: Item, fields: ItemFields): Partial<Item> {
  // A line that was added by hand has no turn, and its rank may be another item's.
  if (turn === 0) return {}
  const [places, keptId, formerIds] = [fields.places?.[rank], fields.keptIds?.[rank], fields.formerIds?.[rank]]
  return {
    ...(places && { places: places.split(' ') }),
    ...(keptId && { keptId }),
    ...(formerIds && { formerIds: formerIds.split(' ') }),
  }
}

function withItemFields(item: Item, fields: ItemFields = {}): Item {
  const { reasons, tentative } = fields
  const span = reasons?.[item.rank]
  const why = span && item.text.slice(...span)
  return {
    ...item,
    ...idFieldsOf(item, fields),
    ...(why && { why }),
    ...(tentative?.includes(item.rank) && { tentative: true }),
  }
}

export type SessionHeader = z.infer<typeof FrontMatter>
export interface Session extends SessionHeader {
  items: Item[]
}

const INFERRED = "Inferred from the session's conversation, not written by its author."

/** Each value is JSON, which is also YAML, so that ten thousand headers can be read without the YAML parser. */
export function formatSession({ items, ...header }: Session): string {
  const fields = Object.keys(FrontMatter.shape) as (keyof SessionHeader)[]
  const frontMatter = [...fields.map((key) => [key, header[key]]), ...Object.entries(itemFieldsOf(items))].flatMap(
    ([key, value]) => (value === undefined ? [] : `${key}: ${JSON.stringify(value)}\n`),
  )
  const marked = items.map((item) => ({
    ...item,
    text: `${oneLine(item.text)} <!-- t${item.turn} ${item.speaker} r${item.rank} -->`,
  }))
  return `---\n${frontMatter.join('')}---\n\n# ${oneLine(header.title)}\n\n${INFERRED}\n\n${renderItems(marked)}`
}

function parseFrontMatter(text: string): unknown {
  const fields = text.split('\n').map((line) => {
    const colon = line.indexOf(': ')
    return [line.slice(0, colon), parseJson(line.slice(colon + 2))] as const
  })
  const isAsWritten = fields.every(([key, value]) => /^\w+$/.test(key) && value !== undefined)
  return isAsWritten ? Object.fromEntries(fields) : parseYaml(text, 'its front matter').value
}

const MARKER = /^<!-- t(\d{1,9}) (user|agent) r(\d{1,9}) -->$/

function parseItems(body: string): Item[] {
  const items: Item[] = []
  let section: Section | undefined
  for (const line of body.split('\n')) {
    if (line.startsWith('## ')) section = SECTIONS.find((known) => known === line.slice(3).trim())
    if (!section || !line.startsWith('- ')) continue
    const markerAt = line.lastIndexOf('<!--')
    const [marker, turn = 0, speaker, rank = items.length + 1] = MARKER.exec(line.slice(markerAt).trim()) ?? []
    const text = oneLine(line.slice(2, marker ? markerAt : undefined).trimEnd())
    items.push({
      section,
      text,
      turn: Number(turn),
      speaker: speaker === 'user' ? 'user' : 'agent',
      rank: Number(rank),
    })
  }
  return items
}

/** Undefined, with a warning, if the file is not a session. */
function splitSession(path: string, text: string) {
  try {
    const end = text.indexOf('\n---', 3)
    if (!text.startsWith('---\n') || end < 0) throw new Error('it has no front matter')
    const frontMatter = parseFrontMatter(text.slice(4, end))
    const { data, error } = FrontMatter.safeParse(frontMatter)
    if (!data) throw new Error(`its ${error?.issues[0]?.path.join('.') || 'front matter'} is missing or invalid`)
    if (path !== sessionPath(data.name, data.startedAt)) throw new Error('its path does not match its name and start')
    return { header: data, frontMatter, body: text.slice(end) }
  } catch (error) {
    addWarning(`Skipped ${path}: ${messageOf(error).replace(/\.$/, '')}.`)
    return undefined
  }
}

export const parseSessionHeader = (path: string, text: string): SessionHeader | undefined =>
  splitSession(path, text)?.header

export function parseSession(path: string, text: string): Session | undefined {
  const parts = splitSession(path, text)
  if (!parts) return undefined
  const itemFields = ItemFields.safeParse(parts.frontMatter).data
  return { ...parts.header, items: parseItems(parts.body).map((item) => withItemFields(item, itemFields)) }
}
