import type { Repo } from '../git/repo.ts'
import type { Draft } from '../memory/draft.ts'
import { inOrder, parseLog } from '../memory/event.ts'
import { INTENTS, isLogPath, isUnder } from '../memory/paths.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { messageOf, UserError } from '../util/errors.ts'
import { didYouMean } from '../util/suggest.ts'
import { oneLine } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { storedGraph } from './graph/cache.ts'
import { auditFolder, graphPath, isIntentId } from './paths.ts'
import { foldIntent, type Intent } from './state/intent.ts'

const recordPaths = (id: string) => [graphPath(id), auditFolder(id)]

function intentIn(repo: Repo, records: ReadonlyMap<string, string>, id: string): Intent | undefined {
  const text = records.get(graphPath(id))
  if (text === undefined) return undefined
  try {
    const graph = storedGraph(repo, text, graphPath(id))
    const logs = [...records.keys()].filter((path) => isUnder(path, auditFolder(id)) && isLogPath(path)).sort()
    const events = logs.flatMap((path) => parseLog(path, records.get(path) ?? ''))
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
export const readIntent = (files: Snapshot | Draft, id: string): Intent | undefined =>
  isIntentId(id)
    ? intentIn('repo' in files ? files.repo : files.clone.repo, files.readAll(...recordPaths(id)), id)
    : undefined

/** Every intent, the one that moved last first. */
export function readIntents(memory: Snapshot): Intent[] {
  const ids = memory.children(INTENTS).filter(isIntentId)
  const records = memory.readAll(...ids.flatMap(recordPaths))
  return ids
    .flatMap((id) => intentIn(memory.repo, records, id) ?? [])
    .sort((a, b) => inOrder(b.head.event, a.head.event))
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

export function requireIntent(files: Snapshot | Draft, id: string): Intent {
  const intent = readIntent(files, id)
  if (!intent) throw new UserError(`The workflow ${id} cannot be read.`, { hint: 'See the others: baton flow list' })
  return intent
}
