import type { WorkflowContext } from '../../workflow/context.ts'
import { type JumpOptions, proposeJump } from '../../workflow/operations/jump.ts'
import { resumeIntent } from '../../workflow/operations/resume.ts'
import { changeScope, closeIntent, redoStage } from '../../workflow/operations/stage.ts'
import { proposeStart, type StartRequest } from '../../workflow/operations/start.ts'
import { stateFileDamage } from '../../workflow/operations/status.ts'
import type { Action, Arguments, Report } from '../shell/command.ts'
import { ask, canAsk, declined } from '../shell/confirm.ts'
import { print } from '../shell/terminal.ts'
import { contextOf, targetOf } from './context.ts'

export async function startAfterAsking(
  args: Arguments,
  context: WorkflowContext,
  request: StartRequest,
): Promise<Report> {
  const proposal = proposeStart(context, request)
  if (request.scope === undefined) return (await declined(args, 'Start it?', proposal)) ?? proposal.carryOut()
  const { json, text } = await proposal.carryOut()
  return { json, text: `${proposal.text}\n\n${text}` }
}

export async function jumpAfterAsking(
  args: Arguments,
  context: WorkflowContext,
  options: JumpOptions,
): Promise<Report> {
  const proposal = await proposeJump(context, options)
  if (args.flag('dryRun')) return { json: proposal.json, text: `${proposal.text}\n\nNothing was changed.` }
  return (await declined(args, 'Jump?', proposal)) ?? proposal.carryOut()
}

export const start: Action = async (args) =>
  startAfterAsking(args, await contextOf(args), { ...targetOf(args), description: args.operands.join(' ') })

export const jump: Action = async (args) =>
  jumpAfterAsking(args, await contextOf(args), {
    ...targetOf(args),
    reason: args.text('reason'),
    restore: args.flag('restore'),
    code: args.flag('code'),
  })

async function wantsRebuild(args: Arguments, context: WorkflowContext): Promise<boolean> {
  if (args.flag('rebuild') || args.flag('yes')) return true
  const damage = canAsk(args) && (await stateFileDamage(context))
  if (!damage) return false
  print(damage)
  return ask('Rebuild state.md from the audit trail?')
}

export async function resume(args: Arguments): Promise<Report> {
  const context = await contextOf(args, args.operands[0])
  const rebuild = await wantsRebuild(args, context)
  return resumeIntent(context, { at: args.text('at'), code: args.flag('code'), rebuild })
}

export const redo: Action = async (args) => redoStage(await contextOf(args))

export const scope: Action = async (args) => changeScope(await contextOf(args), args.operands[0] ?? '')

export const close: Action = async (args) =>
  closeIntent(await contextOf(args, args.operands[0]), { abandon: args.flag('abandon'), reason: args.text('reason') })
