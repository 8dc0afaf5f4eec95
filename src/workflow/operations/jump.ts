import { UsageError, UserError } from '../../errors.ts'
import { commitDecision } from '../commit.ts'
import { type FlowContext, listed, paragraphs, requiredLine } from '../context.ts'
import { assertOneTarget, hasTarget } from '../graph/lookup.ts'
import { hasArtifact } from '../guidance.ts'
import { momentStageBegan } from '../history.ts'
import { RecordFolder } from '../record/folder.ts'
import { filesOnHand } from '../record/scan.ts'
import { findIntent, noIntent } from '../select.ts'
import { changesBetween } from '../state/artifacts.ts'
import { markedStages, stateInWords } from '../state/describe.ts'
import type { Intent } from '../state/intent.ts'
import { type JumpRequest, jumpText, planJump } from '../state/jump-plan.ts'
import { markOf } from '../state/progress.ts'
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

function proposeRestore(context: FlowContext, intent: Intent, options: JumpOptions): Proposal {
  const { target } = planJump(intent.graph, intent.progress, options, hasArtifact(intent)).preview
  const moment = momentStageBegan(intent, target)
  const code = options.code ? codeToCheckOut(context.clone.repo, moment.code) : undefined
  const stages = markedStages(moment.past)
    .filter(({ slug, state }) => markOf(intent.progress, slug)?.state !== state)
    .map(({ slug, state }) => ({ slug, state }))
  const changes = changesBetween(intent.artifacts, moment.past.artifacts)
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
      const result = await restore(context, moment, code !== undefined)
      return arrival(result.intent, result.said)
    },
  }
}

/** With no intent, a scope is enough to create one. */
export async function proposeJump(context: FlowContext, options: JumpOptions): Promise<Proposal> {
  assertOneTarget(options)
  if (options.code && !options.restore) throw new UsageError('--code goes with --restore.')
  const reason = options.reason === undefined ? undefined : requiredLine(context, options.reason, 'The reason')
  const { intent } = await findIntent(context)
  if (!intent) {
    if (options.scope === undefined || options.restore || !hasTarget(options)) throw noIntent()
    return proposeStart(context, { ...options, description: reason ?? `Work from ${options.stage ?? options.phase}` })
  }
  if (options.restore) return proposeRestore(context, intent, options)

  const { id, graph, progress, head } = intent
  const files = filesOnHand(new RecordFolder(context.clone.repo, id), intent, context.clone.redact)
  const { move, preview } = planJump(graph, progress, options, (path) => files.includes(path))
  return {
    json: { intent: id, ...preview },
    text: jumpText(graph, preview, progress.scope),
    async carryOut() {
      const { after } = await commitDecision(context, id, (now) => {
        if (now.head.event.id === head.event.id) return { move: { ...move, reason } }
        throw new UserError('The workflow has moved since that preview.', { hint: 'Run the jump again.' })
      })
      const { json, text } = arrival(after, `Jumped to ${preview.target}.`)
      return { json: { ...preview, ...json }, text }
    },
  }
}
