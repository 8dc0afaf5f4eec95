import type { Snapshot } from '../../memory/snapshot.ts'
import { UserError } from '../../util/errors.ts'
import { listed, paragraphs } from '../../util/text.ts'
import { chooseIntent } from '../active.ts'
import { commitDecision } from '../commit.ts'
import type { WorkflowContext } from '../context.ts'
import { checkOut } from '../folder/check-out.ts'
import { IntentFolder } from '../folder/folder.ts'
import { damageOf } from '../folder/recovery.ts'
import { withRecordLock } from '../folder/save.ts'
import { filesOnHand } from '../folder/scan.ts'
import { taskList } from '../guidance.ts'
import { guidanceText } from '../guidance-text.ts'
import { momentAt } from '../history.ts'
import { readIntents } from '../read.ts'
import { findIntent, START_HINT } from '../select.ts'
import { titleOf } from '../state/describe.ts'
import type { Intent } from '../state/intent.ts'
import { markOf, statusOf } from '../state/progress.ts'
import { type Arrival, guidanceFor } from './arrival.ts'
import { checkOutCode, restore } from './restore.ts'
import { headline, statusJson, warningsText } from './status.ts'

interface ResumeOptions {
  /** A commit of the memory or of the code, whose state and artifacts to go back to. */
  at?: string
  /** Also check out the code of the snapshot, on a new branch. */
  code?: boolean
  /** Write a damaged state file afresh. */
  rebuild?: boolean
}

function onlyCandidate(memory: Snapshot): Intent {
  const all = readIntents(memory)
  const running = all.filter(({ progress }) => statusOf(progress) === 'running')
  const [only, ...others] = running.length > 0 ? running : all
  if (!only) throw new UserError('There is no workflow to resume.', { hint: START_HINT })
  if (others.length === 0) return only
  const choices = [only, ...others].map((intent) => `baton flow resume ${intent.id}  # ${titleOf(intent)}`)
  throw new UserError('There are several workflows, and none is active here.', { hint: listed('Choose one:', choices) })
}

async function prepared(context: WorkflowContext, intent: Intent, { at, code = false }: ResumeOptions) {
  const { repo } = context.clone
  if (at !== undefined) return restore(context, momentAt(repo, intent, at), code)
  const said = code && checkOutCode(repo, intent.id, intent.events.at(-1)?.commit)
  const mark = markOf(intent.progress, intent.progress.current)
  if (mark?.state !== 'pending' || intent.progress.closed) return { intent, said }
  const { after } = await commitDecision(context, intent.id, () => ({
    move: { type: 'stage.started', stage: mark.slug },
  }))
  return { intent: after, said }
}

/** Makes the intent the caller's own, checks it out and says how to carry on. */
export async function resumeIntent(context: WorkflowContext, options: ResumeOptions = {}): Promise<Arrival> {
  const { clone, session } = context
  const found = await findIntent(context)
  const { intent, said } = await prepared(context, found.intent ?? onlyCandidate(found.memory), options)
  const folder = new IntentFolder(clone.repo, intent.id)
  const damage = damageOf(folder, intent)
  const { rebuild = false } = options
  await withRecordLock(clone.repo, async () => checkOut(folder, intent, { rebuild }))
  chooseIntent(clone.repo, session, intent.id)

  const { guidance, faults } = await guidanceFor(context, intent, filesOnHand(folder, intent, clone.redact))
  const json = { ...statusJson(intent, damage && !rebuild ? [damage, ...faults] : faults), guidance }
  const text = paragraphs(
    said,
    damage && rebuild && 'Rebuilt state.md from the audit trail.',
    `${headline(intent)}\nRecord folder: ${json.recordFolder}/`,
    warningsText(json.warnings),
    guidance
      ? guidanceText(guidance, json.warnings)
      : 'There is no stage to work on. To reopen one: baton flow jump --stage STAGE',
    guidance !== null && listed('Rebuild your task list from this:', taskList(intent)),
  )
  return { json, text }
}
