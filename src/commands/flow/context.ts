import { recallForStage } from '../../recall/stage-knowledge.ts'
import { openClone } from '../../worker/open-clone.ts'
import type { WorkflowContext } from '../../workflow/context.ts'
import { shellWorkflowContext } from '../../workflow/session/context.ts'
import type { Arguments } from '../shell/command.ts'

/** `named` is the operand of a command that takes an intent as one. */
export async function contextOf(args: Arguments, named?: string): Promise<WorkflowContext> {
  return { ...shellWorkflowContext(await openClone()), intent: named ?? args.text('intent'), recall: recallForStage }
}

export const targetOf = (args: Arguments) => ({
  stage: args.text('stage'),
  phase: args.text('phase'),
  scope: args.text('scope'),
})
