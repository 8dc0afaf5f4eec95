import type { Draft } from '../draft.ts'
import { Eraser, logsLast } from './eraser.ts'
import { readTombstones } from './tombstone.ts'

export function erase(draft: Draft, eraser: Eraser, path: string, bytes: Buffer): void {
  const left = eraser.erase(path, bytes)
  if (!left) draft.remove(path)
  else if (left !== bytes) draft.write(path, left.toString())
}

/** Keeps what was forgotten out of a change, such as a link that was queued before the tombstone came. */
export function eraseFromEdits(draft: Draft): void {
  const eraser = new Eraser(readTombstones(draft))
  for (const [path, edit] of [...draft.edits].sort(([a], [b]) => logsLast(a, b))) {
    // A workflow comes back under a name that it lost only by being imported again.
    if (edit && (eraser.removes(path) || eraser.withNewNames(path) !== path)) draft.remove(path)
    else if (edit?.text !== undefined) erase(draft, eraser, path, Buffer.from(edit.text))
  }
}
