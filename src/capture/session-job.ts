import { setTimeout as sleep } from 'node:timers/promises'
import type { Clone } from '../memory/clone.ts'
import type { SessionJob } from '../queue/job.ts'
import { isPrivate } from '../sessions/private.ts'
import { findSource, sourceAt } from '../sessions/sources.ts'
import { type Distilled, summarise } from '../sessions/summarise.ts'
import { readVisitor } from '../sessions/visits/visitor.ts'
import { snapshotIntentFolders } from '../workflow/session/snapshot.ts'
import { announceVisits } from './announce-visits.ts'
import { storeSession } from './capture.ts'
import { spoolLifecycle } from './lifecycle.ts'

const REPLY_WAITS = 4
const REPLY_WAIT_MS = 250

const endsInReply = ({ conversation }: Distilled) => conversation.turns.at(-1)?.entries.at(-1)?.kind === 'reply'

/** What a hook asked for: note the life-cycle event, and capture if it is time. */
export async function runSessionJob(clone: Clone, job: SessionJob): Promise<void> {
  if (isPrivate(clone.repo, job.session)) return
  spoolLifecycle(clone, job)
  const source = job.capture && (await findSource(clone.repo, job.session, job.transcript))
  if (!source) return job.capture && snapshotIntentFolders(clone, job.session)

  let distilled = await summarise(clone, source)
  for (let wait = 0; job.awaitReply && wait < REPLY_WAITS && !endsInReply(distilled); wait++) {
    await sleep(REPLY_WAIT_MS)
    distilled = await summarise(clone, sourceAt(source, source.path) ?? source)
  }
  await storeSession(clone, distilled, { final: job.capture === 'session-end' })
  if (readVisitor(clone.repo, source)) return
  const visitor = { ...job.session, transcript: source.path, folder: clone.repo.root }
  announceVisits(visitor, distilled.conversation, (repo) => repo.commonDir !== clone.repo.commonDir)
}
