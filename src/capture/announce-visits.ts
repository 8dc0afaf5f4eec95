import type { Conversation } from '../conversation/turn.ts'
import type { Repo } from '../git/repo.ts'
import { harnessNamed } from '../harness/registry.ts'
import { enqueue } from '../queue/enqueue.ts'
import { wakeWorker } from '../queue/wake.ts'
import { adoptIfNew, takesVisitors } from '../sessions/coverage.ts'
import { isPrivateAtHome } from '../sessions/private.ts'
import { readSeen, STOP_CAPTURE_INTERVAL_MS } from '../sessions/seen.ts'
import { sessionStatePath } from '../sessions/session-ref.ts'
import { changedPaths } from '../sessions/visits/bounds.ts'
import { folderAbove, noteVisitor, type Visitor } from '../sessions/visits/visitor.ts'
import { uniqueBy } from '../util/collections.ts'
import { writtenAt } from '../util/files.ts'

/** Asks each other repository that the session changed, and that has Baton, to capture its own part. */
export function announceVisits(visitor: Visitor, { turns }: Conversation, isDue: (repo: Repo) => boolean): void {
  const { agent, id, transcript, folder } = visitor
  const changed = [...changedPaths(turns, folder).values()].flatMap((repo) => repo ?? [])
  for (const repo of uniqueBy(changed, ({ commonDir }) => commonDir)) {
    const isItsOwn = readSeen(repo, visitor) && !folderAbove(repo, folder)
    if (!isDue(repo) || !takesVisitors(repo) || isItsOwn) continue
    adoptIfNew(repo)
    noteVisitor(repo, visitor)
    enqueue(repo, { kind: 'session', session: { agent, id }, transcript, capture: 'stop' })
    wakeWorker(repo)
  }
}

/** The detached process of a hook that ran in no repository. Each repository reads and redacts the text itself. */
export async function announceFromOutside(words: readonly string[]): Promise<void> {
  const [agent = '', id = '', event, folder = '', given] = words
  if (isPrivateAtHome({ agent, id }, folder)) return
  const transcripts = await harnessNamed(agent).transcripts()
  const transcript = given || (await transcripts.find([folder], process.env, 1)).find((one) => one.id === id)?.path
  if (!transcript) return
  const { conversation } = await transcripts.read(transcript, { redact: (text) => text })
  const visitor = { agent, id, transcript, folder: conversation.cwd ?? folder }
  const capturedAt = (repo: Repo) => writtenAt(sessionStatePath(repo, visitor, 'captured.json')) ?? 0
  const isDue = (repo: Repo) => event !== 'stop' || Math.abs(Date.now() - capturedAt(repo)) >= STOP_CAPTURE_INTERVAL_MS
  announceVisits(visitor, conversation, isDue)
}
