import { UserError } from '../../util/errors.ts'
import { listed, paragraphs } from '../../util/text.ts'
import { type Outcome, requiredLine, type WorkflowContext } from '../context.ts'
import { contributionPath, type Stage } from '../graph/graph.ts'
import { stageNamed } from '../graph/lookup.ts'
import { hasArtifact, missingContributors, missingOutputs } from '../guidance.ts'
import { guideOf, readTeamGuides } from '../guides/load.ts'
import { type Inspection, inspectStage } from '../inspect.ts'
import { recordPath } from '../paths.ts'
import { selectIntent } from '../select.ts'
import { who } from '../state/describe.ts'
import { GATE_OVERRIDDEN } from '../state/events.ts'
import { blockingChecks, checkInWords } from '../state/evidence.ts'
import type { Intent } from '../state/intent.ts'
import { applyMove, assertRunning } from '../state/progress.ts'
import { assertPersonHasSpoken, assertPersonWaives, noteShutGate } from './approval.ts'
import { type Arrival, arrival } from './arrival.ts'
import { addEntry } from './journal.ts'
import { moveCurrentStage } from './stage.ts'
import { warningsText } from './status.ts'

/** The ways through a gate. Each names what speaks against the work. */

const inspect = (context: WorkflowContext, intent: Intent, stage: Stage): Inspection =>
  inspectStage(context, intent, stage, guideOf(stage, readTeamGuides(context.clone, intent.graph)))

function assertContributed(intent: Intent, stage: Stage): void {
  const missing = missingContributors(stage, hasArtifact(intent))
  if (missing.length === 0) return
  const paths = missing.map((role) => recordPath(intent.id, contributionPath(stage, role)))
  throw new UserError(`The gate of ${stage.slug} stays shut: a contribution is missing from ${missing.join(', ')}.`, {
    hint: listed('Write:', paths),
  })
}

function assertChecked({ clone }: WorkflowContext, intent: Intent, stage: Stage, inspection: Inspection): void {
  if (blockingChecks(inspection.evidence).length === 0) return
  noteShutGate(clone.repo, intent, inspection.code)
  const hint =
    'Mend the cause and run each required check again: `baton flow resume` has the commands. ' +
    'Only a person can open the gate without them: baton flow override --reason "WHY"'
  throw new UserError(listed(`The gate of ${stage.slug} stays shut:`, inspection.concerns), { hint })
}

async function passGate(context: WorkflowContext, type: 'stage.done' | 'stage.approved') {
  let concerns: string[] = []
  const moved = await moveCurrentStage(context, async (intent, stage) => {
    const move = { type, stage: stage.slug }
    // The move has to be legal before its evidence matters.
    applyMove(intent.graph, intent.progress, move)
    assertContributed(intent, stage)
    const inspection = inspect(context, intent, stage)
    assertChecked(context, intent, stage, inspection)
    if (type === 'stage.approved') await assertPersonHasSpoken(context, intent, stage.slug)
    concerns = inspection.concerns
    return { move, code: inspection.code }
  })
  return { ...moved, concerns }
}

const missingInWords = (intent: Intent, stage: Stage): string[] =>
  missingOutputs(stage, hasArtifact(intent)).map((path) => `The output ${recordPath(intent.id, path)} is missing.`)

export async function finishStage(context: WorkflowContext): Promise<Arrival> {
  const { stage, after, concerns } = await passGate(context, 'stage.done')
  const warnings = [...missingInWords(after, stage), ...concerns]
  const { json, text } = await arrival(context, after, `Completed ${stage.slug}, which has no gate.`, warnings)
  if (!stage.gate) return { json, text }
  const passed = (json.guidance?.checks ?? []).filter(({ state }) => state === 'passed').map(checkInWords)
  const next = 'A person decides: `baton flow approve`, or `baton flow reject --feedback TEXT`.'
  return {
    json,
    text: paragraphs(`${stage.slug} is awaiting approval. ${next}`, passed.join('\n'), warningsText(json.warnings)),
  }
}

export async function approveStage(context: WorkflowContext): Promise<Arrival> {
  const { stage, after, concerns } = await passGate(context, 'stage.approved')
  const said = [`${stage.slug} was approved by ${who(after.head.event)}.`, ...missingInWords(after, stage)]
  return arrival(context, after, said.join('\n'), concerns)
}

/** Lets the current stage through its gate without the required checks, for as long as the code stays as it is. */
export async function overrideGate(context: WorkflowContext, typedReason: string | undefined): Promise<Outcome> {
  const reason = requiredLine(context, typedReason, 'The reason (--reason)')
  const intent = await selectIntent(context)
  assertRunning(intent.progress)
  const stage = stageNamed(intent.graph, intent.progress.current)
  const { evidence, code } = inspect(context, intent, stage)
  const checks = blockingChecks(evidence).map(({ name }) => name)
  if (checks.length === 0) throw new UserError(`No required check keeps the gate of ${stage.slug} shut.`)
  await assertPersonWaives(context, intent, code, checks)
  const subject = `overrode ${checks.join(', ')} at ${stage.slug}`
  const json = await addEntry(context, intent, { type: GATE_OVERRIDDEN, data: { reason, checks, code }, subject })
  const text = `The gate of ${stage.slug} no longer waits for ${checks.join(', ')}, until the code changes. The reason is on record.`
  return { json, text }
}
