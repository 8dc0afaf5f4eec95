import { inBatches } from '../../git/read-objects.ts'
import { LIMITS } from '../../util/limits.ts'
import type { Clone } from '../clone.ts'
import { commitChange } from '../write.ts'
import { erase } from './erase-draft.ts'
import { Eraser, isRendered, logsLast } from './eraser.ts'
import { randomPartOfNameId } from './part-ids.ts'
import { formatTombstone, type Tombstone, tombstonePath } from './tombstone.ts'
import { tipScope } from './versions.ts'

/** Takes records out of the memory's files, and leaves tombstones. The history keeps them. */
export async function hide(clone: Clone, tombstones: readonly Tombstone[]): Promise<void> {
  await commitChange(clone, (draft) => {
    const forgotten = draft.forgotten()
    // Only a purge changes a workflow's id.
    const fresh = tombstones.filter(({ id }) => !forgotten.has(id) && !randomPartOfNameId(id))
    if (fresh.length === 0) return undefined
    for (const tombstone of fresh) {
      draft.write(tombstonePath(tombstone.id), formatTombstone({ ...tombstone, purged: false }))
    }
    const eraser = new Eraser(fresh)
    const files = tipScope(draft.base).versions.filter(({ path }) => !isRendered(path))
    for (const { path } of files) if (eraser.removes(path)) draft.remove(path)
    const concerned = files
      .filter(({ path }) => !eraser.removes(path) && eraser.concerns(path))
      .sort((a, b) => logsLast(a.path, b.path))
    for (const batch of inBatches(clone.repo, concerned, LIMITS.recordBytes)) {
      for (const [{ path }, bytes] of batch) erase(draft, eraser, path, bytes)
    }
    return { subject: `memory: forget ${fresh.map(({ id }) => id).join(', ')}` }
  })
}
