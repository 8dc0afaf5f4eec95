import { basename } from 'node:path'
import type { Clone } from '../memory/clone.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { compareText } from '../util/text.ts'
import { readIntents } from '../workflow/read.ts'
import { commitEntries } from './commits.ts'
import type { Entry, History } from './model.ts'
import { recordedEntries } from './records.ts'
import { packSessions } from './sessions.ts'
import { standingsOf } from './standings.ts'
import { stageEntries, workflowOf } from './workflows.ts'

const byId = (entries: readonly Entry[]) => new Map(entries.map((entry) => [entry.id, entry]))

/** All that the page shows. `packs` holds the details of the sessions that `history.packs` names. */
export async function gatherHistory(clone: Clone, memory: Snapshot): Promise<{ history: History; packs: string[] }> {
  const sessions = packSessions(memory)
  const intents = readIntents(memory)
  const entries = byId([
    ...sessions.entries,
    ...recordedEntries(memory),
    ...commitEntries(clone, memory, byId(sessions.entries)),
    ...intents.flatMap(stageEntries),
  ])
  for (const [id, standing] of await standingsOf(clone, memory)) {
    const entry = entries.get(id)
    if (entry) entry.tags = [...(entry.tags ?? []), standing]
  }
  const history = {
    repository: basename(clone.repo.root),
    writtenAt: new Date().toISOString(),
    entries: [...entries.values()].sort((a, b) => compareText(b.time, a.time)),
    workflows: intents.map(workflowOf),
    packs: sessions.packs.map(({ names }) => names),
  }
  return { history, packs: sessions.packs.map(({ data }) => data) }
}
