import { signsCommits } from '../git/settings.ts'
import type { Clone } from '../memory/clone.ts'
import { withoutForgotten } from '../memory/forget/items.ts'
import { withItemIds } from '../memory/item-ids.ts'
import type { Session } from '../memory/session-file.ts'
import { readSession } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { enqueue } from '../queue/enqueue.ts'
import { wakeWorker } from '../queue/wake.ts'
import type { Known } from '../sessions/known.ts'
import { isCaptured, type Source } from '../sessions/sources.ts'
import { explain, UserError } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'

export type Loaded = Session & { status: 'distilled' | 'pending' }

/** Reading must work where storing cannot: in a sandbox, on a full disk, or while a signer waits. */
async function distilNow(clone: Clone, memory: Snapshot, source: Source, stored: Known['stored']): Promise<Loaded> {
  const { summarise } = await import('../sessions/summarise.ts')
  const distilled = await summarise(clone, source)
  try {
    if (signsCommits(clone.settings)) {
      enqueue(clone.repo, { kind: 'session', session: source, transcript: source.path, capture: 'read' })
      wakeWorker(clone.repo)
    } else {
      const { storeSession } = await import('../capture/capture.ts')
      const { session, outcome } = await storeSession(clone, distilled)
      if (outcome === 'stored' || outcome === 'unchanged') return { ...session, status: 'distilled' }
    }
  } catch (error) {
    addWarning(`The session was distilled but not stored: ${explain(error)}`)
  }
  const { turns } = distilled.conversation
  const session = withItemIds(distilled.session, turns, stored && readSession(memory, stored)?.items)
  return { ...withoutForgotten(session, turns, memory), status: stored ? 'distilled' : 'pending' }
}

/** The session as it now stands: a transcript that holds more than the memory is distilled first. */
export async function loadSession(clone: Clone, memory: Snapshot, { name, stored, source }: Known): Promise<Loaded> {
  if (source && !(stored && isCaptured(clone.repo, source))) return distilNow(clone, memory, source, stored)
  const session = stored && readSession(memory, stored)
  if (!session) throw new UserError(`The session ${name} cannot be read.`)
  return { ...session, status: 'distilled' }
}
