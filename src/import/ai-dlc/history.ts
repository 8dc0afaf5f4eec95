import { Identifier, Time } from '../../memory/fields.ts'
import type { PastEvent } from '../../workflow/operations/import.ts'
import { NOTE_ADDED, NOTE_KINDS, SENSOR_RAN } from '../../workflow/state/events.ts'
import { entriesOf } from '../entries.ts'

/** What happened in an AI-DLC run, from its audit shards and each stage's diary. */

const AUTHOR = 'AI-DLC'
const FIELD = /^\*\*([^*]+)\*\*:[ \t]*(.*)/
/** Bookkeeping, and the entries that quote a tool's or a subagent's output, which Baton never stores. */
const ROUTINE =
  /^(HUMAN_TURN|SENSOR_FIRED|ARTIFACT_(CREATED|UPDATED)|SUBAGENT_COMPLETED|ERROR_LOGGED|HEALTH_CHECKED|MEMORY_EMPTY|GUARD\w+)$/

const stageOrNone = (slug: string | undefined) => Identifier.safeParse(slug).data

/** A value runs on to the next field, and a field that is repeated inside a value does not replace the first. */
function fieldsOf(entry: string): Map<string, string> {
  const fields = new Map<string, string>()
  let last = ''
  for (const line of entry.replace(/\n---\s*$/, '').split('\n')) {
    const [, name, value = ''] = FIELD.exec(line) ?? []
    if (name && !fields.has(name)) {
      last = name
      fields.set(name, value.trim())
    } else if (last && line.trim()) fields.set(last, `${fields.get(last)} ${line.trim()}`)
  }
  return fields
}

function contentOf(event: string, fields: ReadonlyMap<string, string>): Pick<PastEvent, 'type' | 'data'> {
  const stage = stageOrNone(fields.get('Stage') ?? fields.get('Stage slug') ?? fields.get('Target'))
  if (event === 'SENSOR_PASSED' || event === 'SENSOR_FAILED') {
    const name = fields.get('Sensor ID') ?? 'sensor'
    const command = `on ${fields.get('Output path')?.split(/[/\\]/).at(-1) ?? 'an artifact'}`
    const durationMs = Number(/^\d{1,12}$/.exec(fields.get('Duration ms') ?? '') ?? 0)
    return { type: SENSOR_RAN, data: { stage, name, command, exitCode: event === 'SENSOR_PASSED' ? 0 : 1, durationMs } }
  }
  const kind = event.charAt(0) + event.slice(1).toLowerCase().replaceAll('_', ' ')
  const details = [...fields].filter(([name, value]) => value && name !== 'Timestamp' && name !== 'Event')
  return { data: { stage, kind, text: details.map(([name, value]) => `${name}: ${value}`).join('; ') } }
}

/** An entry starts at a heading that a field follows. Any other heading is inside a value. */
const ENTRY_START = /^## .*\n+(?=\*\*(?:Timestamp|Event)\*\*)/m

/** A shard only grows, so its name and an entry's place in it are the same in every clone. */
export function parseShard(name: string, text: string): { events: PastEvent[]; entries: number; damaged: number } {
  const [, ...entries] = text.split(ENTRY_START)
  let damaged = 0
  const events = entries.map(fieldsOf).flatMap((fields, at) => {
    const time = Time.safeParse(fields.get('Timestamp')).data
    const event = /^[A-Z_]+/.exec(fields.get('Event') ?? '')?.[0]
    if (!time || !event) damaged++
    if (!time || !event || ROUTINE.test(event)) return []
    return { key: `${name} ${at}`, time, author: AUTHOR, ...contentOf(event, fields) }
  })
  return { events, entries: entries.length, damaged }
}

/** The lines of a stage's `memory.md`, which has a heading for each kind of note. */
export function parseNotes(path: string, text: string, defaultTime: string): PastEvent[] {
  const stage = stageOrNone(path.split('/').at(-2))
  return entriesOf(text).flatMap(({ headings, text: line }, at) => {
    const heading = headings.at(-1)?.text.toLowerCase().replace(' ', '-')
    const kind = NOTE_KINDS.find((each) => heading?.startsWith(each))
    const [stamp = '', written] = /^(\S+) [—–-] /.exec(line) ?? []
    const time = Time.safeParse(written).data
    const data = { stage, kind, text: time ? line.slice(stamp.length) : line }
    return kind ? { key: `${path} ${at}`, time: time ?? defaultTime, author: AUTHOR, type: NOTE_ADDED, data } : []
  })
}
