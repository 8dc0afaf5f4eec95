import { Identifier, Time } from '../../memory/fields.ts'
import { entriesOf } from '../../util/markdown-entries.ts'
import { plainSpaces } from '../../util/text.ts'
import type { PastEvent } from '../../workflow/operations/import.ts'
import { NOTE_ADDED, NOTE_KINDS, SENSOR_RAN } from '../../workflow/state/events.ts'
import { isNamed } from '../reader.ts'
import { stageNamedIn } from './free-form.ts'

/** What happened in an AI-DLC run, from its audit shards and each stage's diary. */

export const AUTHOR = 'AI-DLC'
const FIELD = /^(?:[-*] )?\*\*([^*]+)(?:\*\*:|:\*\*)[ \t]*(.*)/
/** Bookkeeping, and the entries that quote a tool's or a subagent's output, which Baton never stores. */
const ROUTINE =
  /^(HUMAN_TURN|SENSOR_FIRED|ARTIFACT_(CREATED|UPDATED)|SUBAGENT_COMPLETED|ERROR_LOGGED|HEALTH_CHECKED|MEMORY_EMPTY|GUARD\w+)$/

const stageOrNone = (slug: string | undefined) => Identifier.safeParse(slug).data

/** A date, with or without a time. One that names no zone is read as UTC, so that every clone agrees. */
export function timeIn(text: string | undefined): string | undefined {
  const [, day, clock = '00:00', zone = 'Z'] =
    /^\W*(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?(?![\dT])/.exec(text ?? '') ?? []
  return day && Time.safeParse(`${day}T${clock}${zone}`).data
}

const fieldIn = (fields: ReadonlyMap<string, string>, name: string): string | undefined =>
  [...fields].find(([written]) => isNamed(written, name))?.[1]

/** A value runs on to the next field, and a field that is repeated inside a value does not replace the first. */
function fieldsOf(entry: string): Map<string, string> {
  const fields = new Map<string, string>()
  let last = ''
  for (const line of entry.replace(/\n---\s*$/, '').split('\n')) {
    const [, name, value = ''] = FIELD.exec(line) ?? []
    if (name && !fields.has(name)) {
      last = name
      fields.set(name, value.trim())
    } else if (last && line.trim()) {
      if (isNamed(last, 'Timestamp')) last = 'Note'
      fields.set(last, `${fields.get(last) ?? ''} ${line.trim()}`.trim())
    }
  }
  return fields
}

/** An entry with no `Event` was written freely, and is kept as a note under its heading. */
function contentOf(
  event: string,
  heading: string,
  fields: ReadonlyMap<string, string>,
): Pick<PastEvent, 'type' | 'data'> {
  const named = fieldIn(fields, 'Stage') ?? fieldIn(fields, 'Stage slug') ?? fieldIn(fields, 'Target')
  const stage = stageOrNone(named?.toLowerCase()) ?? stageNamedIn(named ?? (event ? '' : heading))
  if (event === 'SENSOR_PASSED' || event === 'SENSOR_FAILED') {
    const name = fields.get('Sensor ID') ?? 'sensor'
    const command = `on ${fields.get('Output path')?.split(/[/\\]/).at(-1) ?? 'an artifact'}`
    const durationMs = Number(/^\d{1,12}$/.exec(fields.get('Duration ms') ?? '') ?? 0)
    return { type: SENSOR_RAN, data: { stage, name, command, exitCode: event === 'SENSOR_PASSED' ? 0 : 1, durationMs } }
  }
  const kind = event.charAt(0) + event.slice(1).toLowerCase().replaceAll('_', ' ') || heading || 'Note'
  const details = [...fields].filter(
    ([name, value]) => value && !isNamed(name, 'Timestamp') && !(event && isNamed(name, 'Event')),
  )
  return { data: { stage, kind, text: details.map(([name, value]) => `${name}: ${value}`).join('; ') } }
}

/** An entry starts at a heading or a rule that one of these fields follows. Any other heading is inside a value. */
const ENTRY_START = /^(?:#{2,4} (.*)|---)\n\s*(?=(?:[-*] )?\*\*(?:Timestamp|Event):?\*\*)/im

function entriesIn(text: string): { heading: string; fields: Map<string, string> }[] {
  const [, ...parts] = plainSpaces(text).split(ENTRY_START)
  return parts.flatMap((heading = '', at) =>
    at % 2 ? [] : { heading: heading.trim(), fields: fieldsOf(parts[at + 1] ?? '') },
  )
}

/** AI-DLC 1 records the request only as the first input of its audit log. */
export const firstRequest = (text: string): string | undefined =>
  entriesIn(text)
    .map(({ fields }) => fieldIn(fields, 'User Input')?.replace(/^["“]|["”]$/g, ''))
    .find(Boolean)

/** A shard only grows, so its name and an entry's place in it are the same in every clone. */
export function parseShard(name: string, text: string): { events: PastEvent[]; entries: number; damaged: number } {
  const entries = entriesIn(text)
  let damaged = 0
  const events = entries.flatMap(({ heading, fields }, at) => {
    const time = timeIn(fieldIn(fields, 'Timestamp'))
    const event =
      /^[A-Z_]+\b/.exec(fieldIn(fields, 'Event')?.replace(/^\w+$/, (word) => word.toUpperCase()) ?? '')?.[0] ?? ''
    if (!time) damaged++
    if (!time || ROUTINE.test(event)) return []
    return { key: `${name} ${at}`, time, author: AUTHOR, ...contentOf(event, heading, fields) }
  })
  return { events, entries: entries.length, damaged }
}

/** The lines of a stage's `memory.md`, which has a heading for each kind of note. */
export function parseNotes(path: string, text: string, defaultTime: string): PastEvent[] {
  const stage = stageOrNone(path.toLowerCase().split('/').at(-2))
  return entriesOf(text).flatMap(({ headings, text: line }, at) => {
    const heading = headings.at(-1)?.text.toLowerCase().replace(' ', '-')
    const kind = NOTE_KINDS.find((each) => heading?.startsWith(each))
    const [stamp = '', written] = /^(\S+) [—–-] /.exec(line) ?? []
    const time = Time.safeParse(written).data
    const data = { stage, kind, text: time ? line.slice(stamp.length) : line }
    return kind ? { key: `${path} ${at}`, time: time ?? defaultTime, author: AUTHOR, type: NOTE_ADDED, data } : []
  })
}
