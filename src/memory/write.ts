import { setTimeout as sleep } from 'node:timers/promises'
import { editTree } from '../git/edit-tree.ts'
import { NewObjects } from '../git/new-objects.ts'
import { packLooseObjects } from '../git/packs.ts'
import { readRef } from '../git/refs.ts'
import { signsCommits } from '../git/settings.ts'
import { messageOf, UserError } from '../util/errors.ts'
import { withLock } from '../util/lock.ts'
import { addWarning } from '../util/warnings.ts'
import type { Clone } from './clone.ts'
import { Draft } from './draft.ts'
import { assertWritable, FOUNDING_FILES, formatOf } from './format.ts'
import { takeIn } from './intake.ts'
import { localPath } from './local.ts'
import { commitMessage, type Description } from './message.ts'
import { MEMORY_REF, NOTES_REF } from './paths.ts'
import { renderDerivedFiles } from './render.ts'
import { Snapshot } from './snapshot.ts'

/** Edits the draft and describes the commit, or returns undefined to commit nothing. It runs again after a race. */
type Change = (draft: Draft) => Description | undefined | Promise<Description | undefined>

const ATTEMPTS = 50
const LOCK_PATIENCE_MS = 60_000

/** Renders what the draft's facts call for, and writes its tree. */
export async function writeDraftTree(objects: NewObjects, draft: Draft): Promise<string> {
  await renderDerivedFiles(draft)
  for (const edit of draft.edits.values()) if (edit?.text !== undefined) await objects.blob(Buffer.from(edit.text))
  return editTree(objects, draft.base.tip, draft.edits)
}

/** Runs `attempt` until it wins its compare-and-swap, which it reports by returning anything but false. */
export function untilSwapped<T>(
  clone: Clone,
  attempt: () => Promise<T | false>,
  patienceMs = LOCK_PATIENCE_MS,
): Promise<T> {
  return withLock(localPath(clone.repo, 'write.lock'), Math.min(patienceMs, LOCK_PATIENCE_MS), async () => {
    for (let tried = 1; tried <= ATTEMPTS; tried++) {
      const result = await attempt()
      if (result !== false) return result
      await sleep(Math.random() * 20 * tried)
    }
    throw new UserError(`${MEMORY_REF} stayed locked or kept moving through ${ATTEMPTS} attempts to write.`)
  })
}

/** The write has succeeded, whatever happens here. */
function tidy({ repo }: Clone): void {
  try {
    packLooseObjects(repo, [MEMORY_REF, NOTES_REF])
  } catch (error) {
    addWarning(`The memory's loose objects could not be packed: ${messageOf(error)}`)
  }
}

/** The one way to add to the memory. Returns the memory as the change left it. */
export async function commitChange(clone: Clone, change: Change): Promise<Snapshot> {
  const seen = await takeIn(clone)
  return untilSwapped(clone, async () => {
    const base = new Snapshot(clone.repo, readRef(clone.repo, MEMORY_REF))
    const format = formatOf(base)
    assertWritable(format)
    if (seen.tip !== base.tip) assertWritable(formatOf(seen))
    const draft = new Draft(clone, base)
    const description = await change(draft)
    if (!description || draft.edits.size === 0) return base
    if (draft.forgotten().size > 0) (await import('./forget/hide.ts')).eraseFromEdits(draft)
    if (format === undefined) for (const [path, text] of Object.entries(FOUNDING_FILES)) draft.write(path, text)

    const objects = new NewObjects(clone.repo, clone.settings)
    const commit = await objects.commit({
      tree: await writeDraftTree(objects, draft),
      parents: base.tip ? [base.tip] : [],
      message: commitMessage(description, draft.appended, draft.clock),
      author: clone.person,
      sign: signsCommits(clone.settings),
    })
    if (!(await objects.publish(MEMORY_REF, commit, base.tip))) return false
    tidy(clone)
    return new Snapshot(clone.repo, commit)
  })
}
