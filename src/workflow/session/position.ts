import type { Repo } from '../../git/repo.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { named } from '../../sessions/current.ts'
import { readSeen } from '../../sessions/seen.ts'
import type { SessionRef } from '../../sessions/session-ref.ts'
import { activeIntentId } from '../active.ts'
import type { Intent } from '../state/intent.ts'

/** Where a session stands in a workflow. Nothing heavy is loaded unless it is in one. */

export const chooserOf = (repo: Repo, session: SessionRef) => ({
  name: named(session).name,
  openedAt: readSeen(repo, session)?.firstHookAt,
})

/** The session's intent or, with no session, that of the work tree. */
export async function activeIntent(memory: Snapshot, session?: SessionRef): Promise<Intent | undefined> {
  const id = activeIntentId(memory.repo, session && chooserOf(memory.repo, session))
  return id === undefined ? undefined : (await import('../read.ts')).readIntent(memory, id)
}

export interface Position {
  intent: string
  scope: string
  stage: string
  /** Such as `3.5 code-generation (awaiting approval)`. */
  text: string
}

/** Undefined unless the active intent is running. */
export async function positionOf(memory: Snapshot, session?: SessionRef): Promise<Position | undefined> {
  const intent = await activeIntent(memory, session)
  if (!intent?.progress.current || intent.progress.closed) return undefined
  const { positionInWords } = await import('../state/describe.ts')
  const { scope, current } = intent.progress
  return { intent: intent.id, scope, stage: current, text: positionInWords(intent) }
}
