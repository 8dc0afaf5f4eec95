import { setTimeout as sleep } from 'node:timers/promises'
import { editTree } from '../git/edit-tree.ts'
import type { NewObjects } from '../git/new-objects.ts'
import { UserError } from '../util/errors.ts'
import { withLock } from '../util/lock.ts'
import type { Clone } from './clone.ts'
import type { Draft } from './draft.ts'
import { localPath } from './local.ts'
import { MEMORY_REF } from './paths.ts'
import { renderDerivedFiles } from './render.ts'

const ATTEMPTS = 50
const LOCK_MAX_WAIT_MS = 60_000

/** Brings the draft's rendered files up to date, and writes its tree. */
export async function writeDraftTree(clone: Clone, objects: NewObjects, draft: Draft): Promise<string> {
  await renderDerivedFiles(clone, draft)
  await objects.texts(
    [...draft.edits.values()].flatMap((edit) => (edit?.text === undefined ? [] : [[edit.oid, edit.text]])),
  )
  return editTree(objects, draft.base.tip, draft.edits)
}

/** Runs `attempt` until it wins its compare-and-swap, which it reports by returning anything but false. */
export function untilSwapped<T>(
  clone: Clone,
  attempt: () => Promise<T | false>,
  maxWaitMs = LOCK_MAX_WAIT_MS,
): Promise<T> {
  return withLock(localPath(clone.repo, 'write.lock'), Math.min(maxWaitMs, LOCK_MAX_WAIT_MS), async () => {
    for (let tried = 1; tried <= ATTEMPTS; tried++) {
      const result = await attempt()
      if (result !== false) return result
      await sleep(Math.random() * 20 * tried)
    }
    throw new UserError(`${MEMORY_REF} stayed locked or kept moving through ${ATTEMPTS} attempts to write.`)
  })
}
