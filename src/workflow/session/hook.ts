import type { Repo } from '../../git/repo.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { named } from '../../sessions/current.ts'
import { readSeen } from '../../sessions/seen.ts'
import type { SessionRef } from '../../sessions/session-ref.ts'
import { activeIntentId, keepIntent, ownIntentId } from '../active.ts'
import { activeIntent, chooserOf } from './position.ts'

/** A new session takes the intent of the one that was cleared to open it, or else that of the work tree. */
export function inheritIntent(repo: Repo, session: SessionRef): void {
  const chooser = chooserOf(repo, session)
  const cleared = readSeen(repo, session)?.cleared
  const id = (cleared && ownIntentId(repo, named(cleared).name)) ?? activeIntentId(repo, chooser)
  if (id) keepIntent(repo, chooser, id)
}

export async function beforeCompaction(clone: Clone, session: SessionRef | undefined): Promise<void> {
  const intent = await activeIntent(await readMemory(clone, { readOnly: true }), session)
  if (intent) (await import('../folder/recovery.ts')).leaveBreadcrumb(clone.repo, intent)
}
