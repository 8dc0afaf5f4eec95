import { groupBy } from '../../util/collections.ts'
import {
  type Entry,
  HISTORY_ELEMENT,
  type History,
  type Pack,
  packElement,
  type SessionDetail,
  type Workflow,
} from '../model.ts'

/** The data that the page carries, and the look-ups over it. */

const textIn = (id: string) => document.getElementById(id)?.textContent ?? ''

export const { repository, writtenAt, entries, workflows, packs }: History = JSON.parse(textIn(HISTORY_ELEMENT))

const byId = new Map(entries.map((entry) => [entry.id, entry]))
export const entryWithId = (id: string): Entry | undefined => byId.get(id)
export const workflowWithId = (id?: string): Workflow | undefined => workflows.find((each) => each.id === id)

/** In both directions, oldest first. */
export const relatedTo = (entry: Entry): Entry[] =>
  entries.filter((other) => other.related?.includes(entry.id) || entry.related?.includes(other.id)).reverse()

/** What stands for the agent of something that a person did without one. */
export const NO_AGENT = 'no agent'

const actors = [...entries, ...workflows.flatMap(({ history }) => history)]
const busiestFirst = (names: Iterable<string>) =>
  [...groupBy(names, (name) => name)].sort(([, a], [, b]) => b.length - a.length).map(([name]) => name)

export const people = busiestFirst(actors.map(({ author }) => author))
export const agents = busiestFirst(actors.map(({ agent }) => agent ?? NO_AGENT))

const unpacked: Promise<Map<string, SessionDetail>>[] = []

async function unpack(number: number): Promise<Map<string, SessionDetail>> {
  const binary = atob(textIn(packElement(number)))
  const bytes = new Uint8Array(binary.length)
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at)
  const pack: Pack = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json()
  return new Map(Object.entries(pack))
}

export function readPack(number: number): Promise<Map<string, SessionDetail>> {
  unpacked[number] ??= unpack(number)
  return unpacked[number]
}

export async function detailOf(session: string): Promise<SessionDetail | undefined> {
  const number = packs.findIndex((names) => names.includes(session))
  return number < 0 ? undefined : (await readPack(number)).get(session)
}
