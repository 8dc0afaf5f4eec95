import { isUnder } from '../../memory/paths.ts'
import { listed, paragraphs, plural } from '../../util/text.ts'
import { commitDecision, type Decision } from '../commit.ts'
import { optionalLine, requiredLine, type WorkflowContext } from '../context.ts'
import { type Stage, stageFolder } from '../graph/graph.ts'
import { scopeNamed, stageNamed } from '../graph/lookup.ts'
import { selectIntent } from '../select.ts'
import { who } from '../state/describe.ts'
import type { Intent } from '../state/intent.ts'
import { assertRunning, statusOf } from '../state/progress.ts'
import { assertMaySkip } from './approval.ts'
import { type Arrival, arrival } from './arrival.ts'
import { statusJson } from './status.ts'

/** The moves of the current stage, and of the workflow as a whole. */

export async function moveCurrentStage(
  context: WorkflowContext,
  decide: (intent: Intent, stage: Stage) => Decision | Promise<Decision>,
) {
  const { id, graph, progress } = await selectIntent(context)
  assertRunning(progress)
  // The stage is fixed here, so that a race cannot carry the move over to one that the caller never saw.
  const stage = stageNamed(graph, progress.current)
  return { stage, ...(await commitDecision(context, id, (intent) => decide(intent, stage))) }
}

export async function rejectStage(context: WorkflowContext, typedFeedback: string | undefined): Promise<Arrival> {
  const feedback = requiredLine(context, typedFeedback, 'The feedback (--feedback)')
  const { stage, after } = await moveCurrentStage(context, (_, { slug }) => ({
    move: { type: 'stage.rejected', stage: slug, feedback },
  }))
  return arrival(context, after, `${stage.slug} was rejected by ${who(after.head.event)}.`)
}

export async function skipStage(context: WorkflowContext, typedReason: string | undefined): Promise<Arrival> {
  const reason = requiredLine(context, typedReason, 'The reason (--reason)')
  const { stage, after } = await moveCurrentStage(context, async (intent, { slug }) => {
    await assertMaySkip(context, intent, [slug])
    return { move: { type: 'stage.skipped', stage: slug, reason } }
  })
  return arrival(context, after, `Skipped ${stage.slug}.`)
}

export async function redoStage(context: WorkflowContext): Promise<Arrival> {
  const { stage, before, after } = await moveCurrentStage(context, ({ artifacts }, stage) => ({
    move: { type: 'stage.redone', stage: stage.slug },
    changes: [...artifacts].flatMap(([path, replaces]) =>
      isUnder(path, stageFolder(stage)) ? { path, replaces } : [],
    ),
  }))
  const cleared = plural(before.artifacts.size - after.artifacts.size, 'artifact')
  return arrival(
    context,
    after,
    `Restarted ${stage.slug} and cleared ${cleared}. Cleared work stays in: git log -p baton/memory`,
  )
}

const unfinishedStages = ({ progress }: Intent): string[] =>
  progress.stages.flatMap(({ slug, planned, state }) =>
    planned && state !== 'completed' && state !== 'skipped' ? slug : [],
  )

export async function changeScope(context: WorkflowContext, typed: string): Promise<Arrival> {
  const intent = await selectIntent(context)
  const { name, stages } = scopeNamed(intent.graph, typed)
  if (name === intent.progress.scope) return arrival(context, intent, `The scope is already ${name}.`)
  await assertMaySkip(
    context,
    intent,
    unfinishedStages(intent).filter((slug) => slug === intent.progress.current && !stages.includes(slug)),
  )
  const { before, after } = await commitDecision(context, intent.id, () => ({
    move: { type: 'intent.rescoped', scope: name },
  }))
  const turned = (planned: boolean) =>
    after.progress.stages
      .filter((mark, at) => mark.planned === planned && before.progress.stages[at]?.planned !== planned)
      .map(({ slug }) => slug)
  const said = paragraphs(
    `Changed the scope from ${before.progress.scope} to ${name}.`,
    listed('Added to the plan:', turned(true)),
    listed('Dropped from the plan:', turned(false)),
  )
  return arrival(context, after, said)
}

export async function closeIntent(context: WorkflowContext, options: { abandon?: boolean; reason?: string }) {
  const reason = optionalLine(context, options.reason, 'The reason')
  const intent = await selectIntent(context)
  const { id } = intent
  if (!options.abandon) await assertMaySkip(context, intent, unfinishedStages(intent))
  const { after } = await commitDecision(context, id, () => ({
    move: { type: 'intent.closed', as: options.abandon ? 'abandoned' : 'ended', reason },
  }))
  const text = `${id} is ${statusOf(after.progress)}. Its record stays in the memory, and \`baton flow jump\` reopens it.`
  return { json: statusJson(after), text }
}
