import { HANDOVER_OFFERED } from '../handovers.ts'
import { PURGED } from './quotes.ts'

/**
 * What forgetting knows of events. It goes by their shape and not by their type, so a new type needs no code here:
 * - An event with a `text` is a record, and goes whole.
 * - In any other event, a forgotten string becomes `[purged]` and the event stays.
 * - An object with an `id`, in a list, is a copy of the record with that id, and goes with it.
 */

export type Fields = Record<string, unknown>
export const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null

/** Each of a workflow's moves names the one before it, so none may be removed. */
export const isMove = ({ type }: Fields): boolean => /^(intent|stage)\./.test(String(type))

export const isRecord = (event: Fields): boolean =>
  isFields(event.data) && typeof event.data.text === 'string' && !isMove(event)

/** Readers depend on these, as long as the value is a single token such as a stage's slug or a hash. */
const STRUCTURAL_KEYS = new Set(
  `id target after partOf supersedes supersedesItem intent stage slug scope state current closed as kind via cause
  clone sessionStart snapshot blob replaces from base patch authored paths commits ranges code aliases holder successor`.split(
    /\s+/,
  ),
)

const isStructural = (type: unknown, key: string, value: string) =>
  (STRUCTURAL_KEYS.has(key) || (key === 'name' && type === HANDOVER_OFFERED)) && /^[\w.:-]*$/.test(value)

const MAX_DEPTH = 32

interface Editor {
  /** `field` is the path to the text, such as `data.files.2`. `copyOf` is set inside a copy. */
  text(value: string, field: string, copyOf?: string): string
  keepsCopy?(copy: Fields): boolean
}

/** The event with each of its texts passed through the editor. Its author, ids and structure are left alone. */
export function editTexts(event: Fields, editor: Editor): Fields {
  function edit(value: unknown, key: string, field: string, depth: number, copyOf?: string): unknown {
    if (typeof value === 'string') {
      return value.replaceAll(PURGED, '') === '' || isStructural(event.type, key, value)
        ? value
        : editor.text(value, field, copyOf)
    }
    if (!isFields(value) || depth > MAX_DEPTH) return value
    if (!Array.isArray(value)) {
      const inner = ([name, each]: [string, unknown]) => [name, edit(each, name, `${field}.${name}`, depth + 1, copyOf)]
      return Object.fromEntries(Object.entries(value).map(inner))
    }
    return value.flatMap((each, at) => {
      const id = isFields(each) && typeof each.id === 'string' ? each.id : undefined
      if (id && editor.keepsCopy?.(each) === false) return []
      return [edit(each, key, `${field}.${id ?? at}`, depth + 1, id ?? copyOf)]
    })
  }
  return { ...event, branch: edit(event.branch, 'branch', 'branch', 0), data: edit(event.data, 'data', 'data', 0) }
}

export interface EventText {
  value: string
  field: string
  copyOf?: string
}

export function textsOfEvent(event: Fields): EventText[] {
  const texts: EventText[] = []
  editTexts(event, {
    text(value, field, copyOf) {
      texts.push({ value, field, copyOf })
      return value
    },
  })
  return texts
}
