import { listed, paragraphs } from '../../util/text.ts'
import type { Outcome, WorkflowContext } from '../context.ts'
import { IntentFolder } from '../folder/folder.ts'
import { damageOf } from '../folder/recovery.ts'
import { recordPath } from '../paths.ts'
import { exceptionsOf, gateRecordOf, lastRunsOf } from '../reports/gates.ts'
import { findIntent, START_HINT } from '../select.ts'
import { markedStages, outlineOf, positionInWords, titleOf, warningsOf, workStages } from '../state/describe.ts'
import type { Intent } from '../state/intent.ts'
import { statusOf } from '../state/progress.ts'
import { checklistRow } from '../state/state-file.ts'

/** The fields that every operation's JSON starts with. */
export function statusJson(intent: Intent, moreWarnings: readonly string[] = []) {
  return {
    ...outlineOf(intent),
    recordFolder: recordPath(intent.id),
    warnings: [...moreWarnings, ...warningsOf(intent)],
    stages: markedStages(intent).map(({ number, slug, phase, state, planned, stale }) => {
      return { number, slug, phase, state, planned, stale }
    }),
  }
}

export type StatusJson = ReturnType<typeof statusJson>

export function headline(intent: Intent): string {
  const status = statusOf(intent.progress)
  const position = status === 'running' ? `Current stage: ${positionInWords(intent)}` : `The workflow is ${status}`
  return `Workflow ${intent.id}: ${titleOf(intent)}\nScope: ${intent.progress.scope}. ${position}.`
}

export const warningsText = (warnings: readonly string[]): string =>
  warnings.map((warning) => `Warning: ${warning}`).join('\n')

export function statusOutcome({ clone }: WorkflowContext, intent: Intent): Outcome<StatusJson> {
  const damage = damageOf(new IntentFolder(clone.repo, intent.id), intent)
  const record = gateRecordOf(intent)
  const json = { ...statusJson(intent, damage ? [damage] : []), ...record }
  const shown = workStages(intent)
  const phases = intent.graph.phases.flatMap(({ name }) => {
    const rows = shown.filter(({ phase }) => phase === name).map((stage) => `  ${checklistRow(stage)}`)
    return rows.length > 0 ? [name, ...rows] : []
  })
  const folder = `Record folder: ${json.recordFolder}/`
  const text = paragraphs(
    headline(intent),
    phases.join('\n'),
    listed('Checks, as last run:', lastRunsOf(record)),
    listed(
      'Open questions:',
      record.openQuestions.map(({ id, text }) => `${id}: ${text}`),
    ),
    listed('Exceptions at the gates:', exceptionsOf(record)),
    folder,
    warningsText(json.warnings),
  )
  return { json, text }
}

export const NO_STATUS = { intent: null, scope: null, status: 'none', currentStage: null, warnings: [], stages: [] }

export async function workflowStatus(context: WorkflowContext): Promise<Outcome<StatusJson | typeof NO_STATUS>> {
  const { intent } = await findIntent(context)
  if (intent) return statusOutcome(context, intent)
  const hint = 'Or see those in the memory: baton flow list'
  return { json: NO_STATUS, text: `No workflow is active here.\n${START_HINT}\n${hint}` }
}

/** The warning, if the state file of the caller's intent cannot be trusted. */
export async function stateFileDamage(context: WorkflowContext): Promise<string | undefined> {
  const { intent } = await findIntent(context)
  return intent && damageOf(new IntentFolder(context.clone.repo, intent.id), intent)
}
