import { messageOf, UserError } from '../errors.ts'
import { inOrder, parseLog } from '../memory/event.ts'
import { INTENTS, isLogPath, isUnder } from '../memory/paths.ts'
import type { Files, Snapshot } from '../memory/snapshot.ts'
import { didYouMean } from '../suggest.ts'
import { oneLine } from '../text.ts'
import { addWarning } from '../warnings.ts'
import type { Graph } from './graph/graph.ts'
import { parseGraph } from './graph/parse.ts'
import { auditFolder, graphPath, isIntentId } from './paths.ts'
import { foldIntent, type Intent } from './state/intent.ts'

// Most intents share one graph, and parsing it is the slow part of reading them.
const graphsByText = new Map<string, Graph>()

const factPaths = (id: string) => [graphPath(id), auditFolder(id)]

function intentIn(facts: ReadonlyMap<string, string>, id: string): Intent | undefined {
  const text = facts.get(graphPath(id))
  if (text === undefined) return undefined
  try {
    const graph = graphsByText.get(text) ?? parseGraph(text, graphPath(id))
    graphsByText.set(text, graph)
    const logs = [...facts.keys()].filter((path) => isUnder(path, auditFolder(id)) && isLogPath(path)).sort()
    const events = logs.flatMap((path) => parseLog(path, facts.get(path) ?? ''))
    const intent = foldIntent(id, graph, events)
    if (!intent) addWarning(`Skipped the workflow ${id}: no event starts it.`)
    return intent
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    addWarning(`Skipped the workflow ${id}: ${messageOf(error)}`)
    return undefined
  }
}

/** Undefined, with a warning where it is damaged, if there is no such intent to read. */
export const readIntent = (files: Files, id: string): Intent | undefined =>
  isIntentId(id) ? intentIn(files.readAll(...factPaths(id)), id) : undefined

/** Every intent, the one that moved last first. */
export function readIntents(memory: Snapshot): Intent[] {
  const ids = memory.children(INTENTS).filter(isIntentId)
  const facts = memory.readAll(...ids.flatMap(factPaths))
  return ids.flatMap((id) => intentIn(facts, id) ?? []).sort((a, b) => inOrder(b.head.event, a.head.event))
}

/** The id that someone meant by all of one, its start or any other part that only one has. */
export function intentIdFor(memory: Snapshot, typed: string): string {
  const ids = memory.children(INTENTS).filter(isIntentId)
  const exact = ids.filter((id) => id === typed)
  const [id, ...others] = exact.length > 0 ? exact : ids.filter((one) => typed && one.includes(typed.toLowerCase()))
  if (id && others.length === 0) return id
  if (id) throw new UserError(`"${oneLine(typed)}" could be any of: ${[id, ...others].join(', ')}.`)
  throw new UserError(`There is no workflow "${oneLine(typed)}".`, {
    hint: didYouMean(typed, ids) ?? 'See them with `baton flow list`, or fetch new ones with `baton sync`.',
  })
}

export function requireIntent(files: Files, id: string): Intent {
  const intent = readIntent(files, id)
  if (!intent) throw new UserError(`The workflow ${id} cannot be read.`, { hint: 'See the others: baton flow list' })
  return intent
}
