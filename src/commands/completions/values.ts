import { LLMS } from '../../capture/model/choices.ts'
import { listBranches } from '../../git/branches.ts'
import { remoteNames } from '../../git/remote.ts'
import { HARNESSES } from '../../harness/registry.ts'
import { flagOfSection, ITEM_SECTIONS } from '../../knowledge/items.ts'
import { readMemory } from '../../memory/intake.ts'
import { storedSessions } from '../../memory/sessions.ts'
import { openClone } from '../../worker/open-clone.ts'
import { currentGraph } from '../../workflow/graph/load.ts'
import { readIntents } from '../../workflow/read.ts'
import { NOTE_KINDS } from '../../workflow/state/events.ts'
import type { Offer } from './position.ts'
import { SCRIPTS } from './scripts.ts'

/** Tells the script to let the shell complete a path. */
export const FILES = ':files'

const plain = (values: Iterable<string>): Offer[] => [...new Set(values)].map((value) => ({ value }))
const memory = async () => readMemory(await openClone(), { readOnly: true })
const graph = async () => currentGraph(await openClone()).graph

const files = async () => plain([FILES])
const days = async () => plain(['today', 'yesterday'])
const sessions = async () =>
  storedSessions(await memory()).map(({ name, title }) => ({ value: name, description: title }))

const SOURCES = new Map<string, () => Promise<Offer[]>>(
  Object.entries({
    agent: async () => HARNESSES.map(({ name, label }) => ({ value: name, description: label })),
    llm: async () => plain(LLMS),
    shell: async () => plain(SCRIPTS.keys()),
    kind: async () => plain(NOTE_KINDS),
    remote: async () => plain(remoteNames((await openClone()).settings)),
    branch: async () => plain(listBranches((await openClone()).repo).map(({ name }) => name)),
    intent: async () => readIntents(await memory()).map(({ id, description }) => ({ value: id, description })),
    scope: async () => plain((await graph()).scopes.map(({ name }) => name)),
    phase: async () => plain((await graph()).phases.map(({ name }) => name)),
    stage: async () => (await graph()).stages.map(({ slug, number }) => ({ value: slug, description: number })),
    section: async () => plain(ITEM_SECTIONS.map(flagOfSection)),
    session: sessions,
    day: days,
    when: days,
    file: files,
    path: files,
    transcript: files,
  }),
)

/** A placeholder may name several kinds, as `session-or-day` does. What cannot be read offers nothing. */
export async function valuesFor(placeholder: string): Promise<Offer[]> {
  const kinds = placeholder.split(/-or-|\|/)
  return (await Promise.all(kinds.map((kind) => SOURCES.get(kind)?.().catch(() => []) ?? []))).flat()
}
