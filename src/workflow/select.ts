import { readMemory } from '../memory/intake.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { UserError } from '../util/errors.ts'
import { activeIntentId } from './active.ts'
import type { WorkflowContext } from './context.ts'
import { intentIdFor, readIntent, requireIntent } from './read.ts'
import type { Intent } from './state/intent.ts'

export const START_HINT = 'Start one with: baton flow start "DESCRIPTION"'

/** The intent that was named, or else the caller's own. It moves no ref. */
export async function findIntent(context: WorkflowContext): Promise<{ memory: Snapshot; intent: Intent | undefined }> {
  const memory = await readMemory(context.clone, { readOnly: true })
  if (context.intent !== undefined)
    return { memory, intent: requireIntent(memory, intentIdFor(memory, context.intent)) }
  const id = activeIntentId(context.clone.repo, context.session)
  return { memory, intent: id === undefined ? undefined : readIntent(memory, id) }
}

export const noIntent = (): UserError =>
  new UserError('No workflow is active here.', {
    hint: `${START_HINT}\nOr continue one of \`baton flow list\` with: baton flow resume INTENT`,
  })

export async function selectIntent(context: WorkflowContext): Promise<Intent> {
  const { intent } = await findIntent(context)
  if (!intent) throw noIntent()
  return intent
}
