import { join } from 'node:path'
import type { Clone } from '../../memory/clone.ts'
import { actorOf } from '../../memory/mint.ts'
import { named } from '../../sessions/current.ts'
import type { SessionRef } from '../../sessions/session-ref.ts'
import { messageOf } from '../../util/errors.ts'
import { listFolder } from '../../util/files.ts'
import { addWarning } from '../../util/warnings.ts'
import { ownIntentId } from '../active.ts'
import { isIntentId, recordPath, WORK_FOLDER } from '../paths.ts'

/** Saves what changed in the work tree's record folders. Only its own intent's changes are put down to the session. */
export async function snapshotIntentFolders(clone: Clone, session?: SessionRef): Promise<void> {
  const { repo } = clone
  const author = session && named(session)
  for (const id of listFolder(join(repo.root, WORK_FOLDER)).filter(isIntentId)) {
    const { saveIntentFolder } = await import('../commit.ts')
    const isOwn = author && ownIntentId(repo, author.name) === id
    // The files stay where they are, so the next capture or transition saves what this one could not.
    await saveIntentFolder(clone, id, () => actorOf(clone, isOwn ? author : undefined)).catch((error) =>
      addWarning(`${recordPath(id)} was not saved: ${messageOf(error)}`),
    )
  }
}
