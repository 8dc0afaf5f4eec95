import {
  type Entry,
  entriesElement,
  FRONT_ELEMENT,
  type Front,
  HISTORY_ELEMENT,
  type History,
  type Pack,
  packElement,
  type SessionDetail,
  type Workflow,
} from '../model.ts'

/** The data that the page carries, and the look-ups over it. */

const textIn = (id: string) => document.getElementById(id)?.textContent ?? ''

export const front: Front = JSON.parse(textIn(FRONT_ELEMENT))

/** These are empty until `loadHistory` is done. The entries are newest first. */
export const entries: Entry[] = []
export const workflows: Workflow[] = []
export const months: string[][] = []
const byId = new Map<string, Entry>()

async function unpack<Data>(element: string): Promise<Data> {
  const binary = atob(textIn(element))
  const bytes = new Uint8Array(binary.length)
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at)
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json()
}

async function readHistory(): Promise<void> {
  const history: History = JSON.parse(textIn(HISTORY_ELEMENT))
  const ofMonths = await Promise.all(history.months.map((_, at) => unpack<Entry[]>(entriesElement(at))))
  for (const entry of [...ofMonths, history.entries].flat()) byId.set(entry.id, entry)
  for (const entry of byId.values()) entries.push(entry)
  entries.sort((a, b) => (a.time < b.time ? 1 : a.time > b.time ? -1 : 0))
  for (const [id, standing] of history.standings) Object.assign(byId.get(id) ?? {}, { standing })
  workflows.push(...history.workflows)
  months.push(...history.months)
}

// The script runs while the browser is still reading the rest of the file.
const fileRead = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve))
let loading: Promise<void> | undefined

export function loadHistory(): Promise<void> {
  loading ??= fileRead.then(readHistory)
  return loading
}

const SHORT_ID = /^[0-9a-f]{7,}$/

/** By its id, or the short form that commands print. */
export const entryWithId = (id: string): Entry | undefined =>
  byId.get(id) ?? (SHORT_ID.test(id) ? entries.find((entry) => entry.id.startsWith(id)) : undefined)

export const workflowWithId = (id?: string): Workflow | undefined => workflows.find((each) => each.id === id)

const pointsTo = ({ related, standing }: Entry, { id }: Entry) => related?.includes(id) || standing?.by === id

/** In both directions, oldest first. */
export const relatedTo = (entry: Entry): Entry[] =>
  entries.filter((other) => pointsTo(other, entry) || pointsTo(entry, other)).reverse()

const unpacked: Promise<Map<string, SessionDetail>>[] = []

export function readPack(month: number): Promise<Map<string, SessionDetail>> {
  unpacked[month] ??= unpack<Pack>(packElement(month)).then((pack) => new Map(Object.entries(pack)))
  return unpacked[month]
}

export async function detailOf(session: string): Promise<SessionDetail | undefined> {
  const month = months.findIndex((names) => names.includes(session))
  return month < 0 ? undefined : (await readPack(month)).get(session)
}
