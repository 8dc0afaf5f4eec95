import type { WorkflowContext } from '../../workflow/context.ts'
import { stageLabel } from '../../workflow/graph/graph.ts'
import { hasTarget } from '../../workflow/graph/lookup.ts'
import { listIntents } from '../../workflow/operations/list.ts'
import { CHOICES, workflowOverview } from '../../workflow/operations/overview.ts'
import { resumeIntent } from '../../workflow/operations/resume.ts'
import { changeScope, redoStage } from '../../workflow/operations/stage.ts'
import { statusOutcome } from '../../workflow/operations/status.ts'
import { findIntent } from '../../workflow/select.ts'
import { manualStages, stateInWords } from '../../workflow/state/describe.ts'
import type { Intent } from '../../workflow/state/intent.ts'
import type { Action, Arguments, Report } from '../shell/command.ts'
import { canAsk } from '../shell/confirm.ts'
import { print } from '../shell/terminal.ts'
import { contextOf, targetOf } from './context.ts'
import { jumpAfterAsking, resume, startAfterAsking } from './move.ts'

const CANCELLED: Report = { json: null, text: 'Nothing was changed.' }

/** Undefined when the person backs out. */
async function choose(message: string, options: { value: string; label: string; hint?: string }[]) {
  const { select } = await import('@clack/prompts')
  const answer = await select<string | null>({
    message,
    options: [...options, { value: null, label: 'Leave it as it is' }],
  })
  return typeof answer === 'string' ? answer : undefined
}

async function startFresh(args: Arguments, context: WorkflowContext): Promise<Report> {
  const description = await (await import('@clack/prompts')).text({ message: 'Describe the work' })
  return typeof description === 'string' ? startAfterAsking(args, context, { description }) : CANCELLED
}

async function chooseIntent(args: Arguments, context: WorkflowContext): Promise<Report> {
  const { json: intents } = await listIntents(context)
  const answer = await choose('No workflow is active here.', [
    ...intents.map(({ intent, status, currentStage }) => ({
      value: intent,
      label: `Resume ${intent}`,
      hint: status === 'running' && currentStage ? currentStage : status,
    })),
    { value: '', label: 'Start a new workflow' },
  ])
  if (answer === undefined) return CANCELLED
  return answer ? resumeIntent({ ...context, intent: answer }) : startFresh(args, context)
}

async function chooseStage(args: Arguments, context: WorkflowContext, intent: Intent): Promise<Report> {
  const options = manualStages(intent).map((stage) => ({
    value: stage.slug,
    label: stageLabel(stage),
    hint: stateInWords(stage.state),
  }))
  const stage = await choose('Jump to which stage?', options)
  return stage === undefined ? CANCELLED : jumpAfterAsking(args, context, { stage })
}

async function chooseWayOn(args: Arguments, context: WorkflowContext, intent: Intent): Promise<Report> {
  print(statusOutcome(context, intent).text)
  const options = CHOICES.map(({ name, label }) => ({ value: name, label }))
  switch (await choose('How do you want to go on?', options)) {
    case 'resume':
      return resume(args)
    case 'redo':
      return redoStage(context)
    case 'jump':
      return chooseStage(args, context, intent)
    case 'start':
      return startFresh(args, context)
    default:
      return CANCELLED
  }
}

export const flow: Action = async (args) => {
  const context = await contextOf(args)
  const target = targetOf(args)
  if (hasTarget(target)) return jumpAfterAsking(args, context, target)
  if (target.scope !== undefined) return changeScope(context, target.scope)
  if (!canAsk(args)) return workflowOverview(context)
  const { intent } = await findIntent(context)
  return intent ? chooseWayOn(args, context, intent) : chooseIntent(args, context)
}
