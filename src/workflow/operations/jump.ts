import { UsageError, UserError } from '../../util/errors.ts'
import { listed, paragraphs } from '../../util/text.ts'
import { commitDecision } from '../commit.ts'
import { optionalLine, type WorkflowContext } from '../context.ts'
import { IntentFolder } from '../folder/folder.ts'
import { filesOnHand, localEdits } from '../folder/scan.ts'
import { assertOneTarget, hasTarget } from '../graph/lookup.ts'
import { hasArtifact } from '../guidance.ts'
import { momentStageBegan } from '../history.ts'
import { findIntent, noIntent, selectIntent } from '../select.ts'
import { type Artifacts, changesBetween } from '../state/artifacts.ts'
import { markedStages, stateInWords } from '../state/describe.ts'
import type { Intent } from '../state/intent.ts'
import { type JumpRequest, jumpText, planJump } from '../state/jump-plan.ts'
import { markOf } from '../state/progress.ts'
import { assertMaySkip } from './approval.ts'
import { arrival } from './arrival.ts'
import { codeToCheckOut, restore } from './restore.ts'
import { type Proposal, proposeStart } from './start.ts'

export interface JumpOptions extends JumpRequest {
  reason?: string
  /** Go back to the state and artifacts of the moment that the stage last began. */
  restore?: boolean
  /** With `restore`, also check out the code of that moment. */
  code?: boolean
}

/** The artifacts with the unsaved edits applied. An edit has no blob yet, so its raw hash stands in for the id. */
function withUnsavedEdits({ clone }: WorkflowContext, intent: Intent): Artifacts {
  const folder = new IntentFolder(clone.repo, intent.id)
  const artifacts = new Map(intent.artifacts)
  for (const { path, content } of localEdits(folder, folder.readLedger(), clone.redact)) {
    if (content) artifacts.set(path, content.raw)
    else artifacts.delete(path)
  }
  return artifacts
}

function assertUnmoved(previewed: Intent, now: Intent): void {
  if (now.head.event.id === previewed.head.event.id) return
  throw new UserError('The workflow has moved since that preview.', { hint: 'Run the jump again.' })
}

function proposeRestore(context: WorkflowContext, intent: Intent, options: JumpOptions): Proposal {
  const { target } = planJump(intent.graph, intent.progress, options, hasArtifact(intent)).preview
  const moment = momentStageBegan(intent, target)
  const code = options.code ? codeToCheckOut(context.clone.repo, moment.code) : undefined
  const stages = markedStages(moment.past)
    .filter(({ slug, state }) => markOf(intent.progress, slug)?.state !== state)
    .map(({ slug, state }) => ({ slug, state }))
  const changes = changesBetween(withUnsavedEdits(context, intent), moment.past.artifacts)
  const restored = changes.filter(({ blob }) => blob).map(({ path }) => path)
  const removed = changes.filter(({ blob }) => !blob).map(({ path }) => path)
  const { scope } = moment.past.progress
  return {
    json: { intent: intent.id, target, scope, changedStages: stages, restored, removed, code },
    text: paragraphs(
      `Restore the state and the artifacts of ${moment.label}.`,
      scope !== intent.progress.scope && `The scope goes back to ${scope}.`,
      listed(
        'Stages:',
        stages.map(({ slug, state }) => `${slug} becomes ${stateInWords(state)}`),
      ),
      listed('Artifacts put back as they were:', restored),
      listed('Artifacts removed:', removed),
      'What is replaced, unsaved edits included, stays in history.',
      code && `The code of ${code.slice(0, 7)} is checked out on a new branch.`,
    ),
    async carryOut() {
      assertUnmoved(intent, await selectIntent({ ...context, intent: intent.id }))
      const label = options.reason ? `${moment.label} (${options.reason})` : moment.label
      const result = await restore(context, { ...moment, label }, code !== undefined)
      return arrival(context, result.intent, result.said)
    },
  }
}

/** With no intent, a scope is enough to create one. */
export async function proposeJump(context: WorkflowContext, options: JumpOptions): Promise<Proposal> {
  assertOneTarget(options)
  if (options.code && !options.restore) throw new UsageError('--code goes with --restore.')
  const reason = optionalLine(context, options.reason, 'The reason')
  const { intent } = await findIntent(context)
  if (!intent) {
    if (options.scope === undefined || options.restore || !hasTarget(options)) throw noIntent()
    return proposeStart(context, { ...options, description: reason ?? `Work from ${options.stage ?? options.phase}` })
  }
  if (options.restore) return proposeRestore(context, intent, { ...options, reason })

  const { id, graph, progress } = intent
  const files = filesOnHand(new IntentFolder(context.clone.repo, id), intent, context.clone.redact)
  const { move, preview } = planJump(graph, progress, options, (path) => files.includes(path))
  return {
    json: { intent: id, ...preview },
    text: jumpText(graph, preview, progress.scope),
    async carryOut() {
      const { after } = await commitDecision(context, id, async (now) => {
        assertUnmoved(intent, now)
        await assertMaySkip(context, now, preview.skipped)
        return { move: { ...move, reason } }
      })
      const { json, text } = await arrival(context, after, `Jumped to ${preview.target}.`)
      return { json: { ...preview, ...json }, text }
    },
  }
}
