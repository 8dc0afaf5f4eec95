import { inBatches } from '../../git/read-objects.ts'
import { LIMITS } from '../../util/limits.ts'
import type { Clone } from '../clone.ts'
import type { Draft } from '../draft.ts'
import { commitChange } from '../write.ts'
import { ERASABLE, Eraser } from './eraser.ts'
import { formatTombstone, readTombstones, type Tombstone, tombstonePath } from './tombstone.ts'

function erase(draft: Draft, eraser: Eraser, path: string, bytes: Buffer): void {
  const left = eraser.erase(path, bytes)
  if (!left) draft.remove(path)
  else if (left !== bytes) draft.write(path, left.toString())
}

/** Keeps what was forgotten out of a change, such as a link that was queued before the tombstone came. */
export function eraseFromEdits(draft: Draft): void {
  const eraser = new Eraser(readTombstones(draft))
  for (const [path, edit] of [...draft.edits]) {
    if (edit && eraser.removes(path)) draft.remove(path)
    else if (edit?.text !== undefined) erase(draft, eraser, path, Buffer.from(edit.text))
  }
}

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
