import type { Repo } from '../../git/repo.ts'
import type { AuditEvent } from '../../memory/event.ts'
import { localPath } from '../../memory/local.ts'
import { UserError } from '../../util/errors.ts'
import { readText, writeAtomically } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import type { WorkflowContext } from '../context.ts'
import { stageNamed } from '../graph/lookup.ts'
import { guideOf, readTeamGuides } from '../guides/load.ts'
import { inspectStage } from '../inspect.ts'
import { blockingChecks } from '../state/evidence.ts'
import { type Intent, stepsOfStage } from '../state/intent.ts'

/** When the gate opened. If its event's time is in the future, the moment that this clone first saw it is used. */
function openedAt(repo: Repo, gate: AuditEvent): number {
  const path = localPath(repo, 'gates', gate.id)
  const met = Number(readText(path))
  if (met) return met
  const now = Date.now()
  if (Date.parse(gate.time) > now) writeAtomically(path, String(now))
  return Math.min(now, Date.parse(gate.time))
}

/** An agent may pass on a person's approval, but cannot give its own. */
export async function assertPersonHasSpoken(
  { clone, session }: WorkflowContext,
  intent: Intent,
  slug: string,
): Promise<void> {
  if (!session) return
  const own = stepsOfStage(intent, slug)
  // A restore changes the work to be approved, so it counts as opening the gate again.
  const gate =
    intent.steps.findLast((step) => own.includes(step) || step.move.type === 'intent.restored') ?? intent.head
  const opened = openedAt(clone.repo, gate.event)
  if (await session.wasPromptedSince(opened)) return
  throw new UserError(
    `An agent cannot approve its own work: there has been no human prompt since the gate of ${slug} opened.`,
    {
      hint: 'Show the user the work, end your turn and wait for their answer. They can also run `baton flow approve` in their own terminal.',
    },
  )
}

/** Notes that required checks stopped the workflow here, with this code. Returns when they first did. */
export function noteShutGate(repo: Repo, { head }: Intent, code: string | undefined): number {
  const path = localPath(repo, 'gates', `shut-${hashOf(`${head.event.id} ${code}`).slice(0, 16)}`)
  const first = Number(readText(path))
  if (first) return first
  const now = Date.now()
  writeAtomically(path, String(now))
  return now
}

/** An agent may pass on a person's wish to do without required checks, once the person could have heard of them. */
export async function assertPersonWaives(
  { clone, session }: WorkflowContext,
  intent: Intent,
  code: string | undefined,
  checks: readonly string[],
): Promise<void> {
  if (!session || (await session.wasPromptedSince(noteShutGate(clone.repo, intent, code)))) return
  throw new UserError(
    `An agent cannot waive a required check (${checks.join(', ')}) by itself: there has been no human prompt since the gate was found shut.`,
    {
      hint: 'Tell the user what has not passed, end your turn and wait for their answer. They can also run the command in their own terminal.',
    },
  )
}

/** Skipping a stage also skips its required checks. */
export async function assertMaySkip(context: WorkflowContext, intent: Intent, slugs: readonly string[]): Promise<void> {
  if (!context.session || slugs.length === 0) return
  const team = readTeamGuides(context.clone, intent.graph)
  for (const slug of slugs.filter((each) => team.get(each)?.requiredChecks?.length)) {
    const stage = stageNamed(intent.graph, slug)
    const { evidence, code } = inspectStage(context, intent, stage, guideOf(stage, team))
    const checks = blockingChecks(evidence).map(({ name }) => name)
    if (checks.length > 0) await assertPersonWaives(context, intent, code, checks)
  }
}
