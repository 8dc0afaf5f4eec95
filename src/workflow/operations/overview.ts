import { paragraphs } from '../../util/text.ts'
import type { WorkflowContext } from '../context.ts'
import { findIntent } from '../select.ts'
import { listIntents } from './list.ts'
import { NO_STATUS, statusOutcome } from './status.ts'

export const CHOICES = [
  { name: 'resume', label: 'Resume from the last checkpoint', command: 'baton flow resume' },
  { name: 'redo', label: 'Redo the current stage', command: 'baton flow redo' },
  { name: 'jump', label: 'Jump to another stage', command: 'baton flow jump --stage STAGE' },
  { name: 'start', label: 'Start fresh, keeping this workflow', command: 'baton flow start "DESCRIPTION"' },
] as const

/** The caller's intent and the four ways on, or else the intents that there are. */
export async function workflowOverview(context: WorkflowContext) {
  const { intent } = await findIntent(context)
  if (!intent) {
    const { json: intents, text } = await listIntents(context)
    return {
      json: { ...NO_STATUS, intents },
      text: intents.length > 0 ? `No workflow is active here.\n\n${text}` : text,
    }
  }
  const { json, text } = statusOutcome(context, intent)
  const choices = CHOICES.map(({ label, command }, at) => `${at + 1}. ${label}: ${command}`)
  return { json: { ...json, choices: CHOICES }, text: paragraphs(text, choices.join('\n')) }
}
