import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import type { SessionRef } from '../sessions/session-ref.ts'
import { messageOf } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { workflowContext } from '../workflow/session/context.ts'
import { positionOf } from '../workflow/session/position.ts'
import { snapshotIntentFolders } from '../workflow/session/snapshot.ts'

/** The running workflow that the session is in, or else the work tree's. */
export const runningIntent = async (memory: Snapshot, session: SessionRef | undefined): Promise<string | undefined> =>
  ((await positionOf(memory, session)) ?? (await positionOf(memory)))?.intent

/** The running workflow, with its unfinished artifacts saved. */
export async function intentToHandOver(clone: Clone, session: SessionRef | undefined): Promise<string | undefined> {
  await snapshotIntentFolders(clone, session)
  return runningIntent(await readMemory(clone), session)
}

/** The code is already restored, so a workflow that cannot be resumed is only a warning. */
export async function resumeHandedIntent(clone: Clone, intent: string, session: SessionRef | undefined) {
  try {
    const { resumeIntent } = await import('../workflow/operations/resume.ts')
    await resumeIntent({ ...workflowContext(clone, session), intent })
    return `Resumed the workflow ${intent}.`
  } catch (error) {
    addWarning(`The workflow was not resumed: ${messageOf(error)} To try again: baton flow resume ${intent}`)
    return undefined
  }
}
