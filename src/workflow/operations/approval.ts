import type { Repo } from '../../git/repo.ts'
import type { AuditEvent } from '../../memory/event.ts'
import { localPath } from '../../memory/local.ts'
import { UserError } from '../../util/errors.ts'
import { readText, writeAtomically } from '../../util/files.ts'
import type { FlowContext } from '../context.ts'
import { type Intent, stepsOfStage } from '../state/intent.ts'

/** A gate that was opened under a clock that runs ahead counts from when this clone first met it. */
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
  { clone, session }: FlowContext,
  intent: Intent,
  slug: string,
): Promise<void> {
  if (!session) return
  const own = stepsOfStage(intent, slug)
  // A restore puts other work behind the gate, even where it leaves the gate open.
  const gate =
    intent.steps.findLast((step) => own.includes(step) || step.move.type === 'intent.restored') ?? intent.head
  const opened = openedAt(clone.repo, gate.event)
  if (await session.wasPromptedSince(opened)) return
  throw new UserError(
    `An agent cannot approve its own work: there has been no human prompt since the gate of ${slug} opened.`,
    {
      hint: 'Show the user the outputs, end your turn and wait for their answer. They can also run `baton flow approve` in their own terminal.',
    },
  )
}
