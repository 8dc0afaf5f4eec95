import { inBatches } from '../../git/read-objects.ts'
import { LIMITS } from '../../util/limits.ts'
import type { Clone } from '../clone.ts'
import { commitChange } from '../write.ts'
import { erase } from './erase-draft.ts'
import { ERASABLE, Eraser } from './eraser.ts'
import { formatTombstone, type Tombstone, tombstonePath } from './tombstone.ts'

/** Takes records out of the memory's files, and leaves tombstones. The history keeps them. */
export async function hide(clone: Clone, tombstones: readonly Tombstone[]): Promise<void> {
  await commitChange(clone, (draft) => {
    const forgotten = draft.forgotten()
    const fresh = tombstones.filter(({ id }) => !forgotten.has(id))
    if (fresh.length === 0) return undefined
    for (const tombstone of fresh) {
      draft.write(tombstonePath(tombstone.id), formatTombstone({ ...tombstone, purged: false }))
    }
    const eraser = new Eraser(fresh)
    const files = [...draft.base.list(...ERASABLE)].map(([path, { oid }]) => ({ path, oid }))
    for (const { path } of files) if (eraser.removes(path)) draft.remove(path)
    const concerned = files.filter(({ path }) => eraser.concerns(path))
    for (const batch of inBatches(clone.repo, concerned, LIMITS.recordBytes)) {
      for (const [{ path }, bytes] of batch) erase(draft, eraser, path, bytes)
    }
    return { subject: `memory: forget ${fresh.map(({ id }) => id).join(', ')}` }
  })
}
