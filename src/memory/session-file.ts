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
  /** The last turn that the model read, and how many of its entries. Items of later turns are offline ones. */
  modelRead: z.optional(z.object({ turn: Count, entries: Count })),
  /** Source records read. */
  records: Count,
  revision: Count,
  forkedFrom: z.optional(Line),
  tokens: z.optional(z.object({ input: Count, output: Count, cacheRead: Count, cacheWrite: Count })),
  /** Edited files, relative to the repository. */
  files: z._default(z.array(Line), []),
})

export type SessionHeader = z.infer<typeof FrontMatter>
export interface Session extends SessionHeader {
  items: Item[]
}

const INFERRED = "Inferred from the session's conversation, not written by its author."

/** Each value is JSON, which is also YAML, so that ten thousand headers can be read without the YAML parser. */
export function formatSession({ items, ...header }: Session): string {
  const fields = Object.keys(FrontMatter.shape) as (keyof SessionHeader)[]
  const frontMatter = fields.flatMap((key) =>
    header[key] === undefined ? [] : `${key}: ${JSON.stringify(header[key])}\n`,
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
    const text = oneLine(line.slice(2, marker ? markerAt : undefined))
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
export function parseSession(path: string, text: string): Session | undefined {
  try {
    const end = text.indexOf('\n---', 3)
    if (!text.startsWith('---\n') || end < 0) throw new Error('it has no front matter')
    const { data, error } = FrontMatter.safeParse(parseFrontMatter(text.slice(4, end)))
    if (!data) throw new Error(`its ${error?.issues[0]?.path.join('.') || 'front matter'} is missing or invalid`)
    if (path !== sessionPath(data.name, data.startedAt)) throw new Error('its path does not match its name and start')
    return { ...data, items: parseItems(text.slice(end)) }
  } catch (error) {
    addWarning(`Skipped ${path}: ${messageOf(error).replace(/\.$/, '')}.`)
    return undefined
  }
}
