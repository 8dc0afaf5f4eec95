import type { Entry, Workflow } from '../model.ts'
import { state } from './state.ts'
import { entries, NO_AGENT, packs, readPack, workflows } from './store.ts'

export const searchedWords = (): string[] =>
  (state.query.toLowerCase().match(/"[^"]+"|[^\s"]+/g) ?? []).map((word) => word.replaceAll('"', ''))

const sessionTexts = new Map<string, string>()
let unpacking: Promise<void> | undefined

/** Makes the whole text of every session searchable. The page stays responsive, as it goes a pack at a time. */
export function unpackForSearch(): Promise<void> {
  unpacking ??= (async () => {
    for (const number of packs.keys()) {
      for (const [name, { sections, files }] of await readPack(number)) {
        sessionTexts.set(name, [...sections.flatMap(([, items]) => items), ...files].join('\n').toLowerCase())
      }
    }
  })()
  return unpacking
}

function passes({ author, agent = NO_AGENT, time }: Pick<Entry, 'author' | 'agent' | 'time'>): boolean {
  const { person, from, to } = state
  return (
    (!person || author === person) &&
    (!state.agent || agent === state.agent) &&
    (!from || time >= from) &&
    (!to || time.slice(0, to.length) <= to)
  )
}

let entryTexts: string[] | undefined

function textAt(at: number): string {
  entryTexts ??= entries.map(({ id, text, why, author, agent, branch, tags, workflow }) =>
    [id, text, why, author, agent, branch, tags, workflow].join('\n').toLowerCase(),
  )
  return entryTexts[at] ?? ''
}

/** Of every kind, so that each kind's button can show its count. */
export function matchingEntries(): Entry[] {
  const words = searchedWords()
  return entries.filter(
    (entry, at) =>
      passes(entry) && words.every((word) => textAt(at).includes(word) || sessionTexts.get(entry.id)?.includes(word)),
  )
}

export function matchingWorkflows(): Workflow[] {
  const words = searchedWords()
  return workflows.filter(({ id, description, scope, status, history }) => {
    const texts = [id, description, scope, status, ...history.map(({ text }) => text)]
    return history.some(passes) && words.every((word) => texts.some((text) => text.toLowerCase().includes(word)))
  })
}
