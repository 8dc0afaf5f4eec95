import { type AuditEvent, inOrder } from '../../memory/event.ts'
import { deedWithReason, who } from '../state/describe.ts'
import type { Intent, Step } from '../state/intent.ts'
import { journalOf } from '../state/journal.ts'
import { markOf } from '../state/progress.ts'

export interface TimelineEntry {
  id: string
  type: string
  time: string
  author: string
  agent: string | null
  /** The stage that it happened in, if one was current. */
  stage: string | null
  /** A sentence that says who did what, and why. */
  text: string
}

function stepInWords({ move, progress }: Step, before: Step | undefined): string {
  const passed = progress.stages
    .filter(({ slug, state }) => state === 'skipped' && before && markOf(before.progress, slug)?.state !== state)
    .map(({ slug }) => slug)
  const skipping = move.type === 'stage.jumped' && passed.length > 0 ? ` (skipping ${passed.join(', ')})` : ''
  return deedWithReason(move) + skipping
}

/** What happened, in the order of the audit trail. Moves that lost are left out, as they had no effect. */
export function timelineOf(intent: Intent): TimelineEntry[] {
  const { notes, answers, overrides, sensors, learnings, imported } = journalOf(intent)
  const told = (event: AuditEvent, stage: string | undefined, text: string) => ({ event, stage, text })
  const deed = (event: AuditEvent, stage: string | undefined, text: string) =>
    told(event, stage, `${who(event)} ${text}`)
  const entries = [
    ...intent.steps.map((step, at) => {
      const before = intent.steps[at - 1]
      const stage = 'stage' in step.move ? step.move.stage : before && step.progress.current
      return deed(step.event, stage, stepInWords(step, before))
    }),
    ...notes.map((event) => deed(event, event.data.stage, `noted (${event.data.kind}): ${event.data.text}`)),
    ...answers.map((event) => {
      const asked = notes.find(({ id }) => id === event.data.target)?.data.text ?? 'a question'
      return deed(event, event.data.stage, `answered "${asked}": ${event.data.text}`)
    }),
    ...overrides.map((event) => {
      const { stage, checks, reason } = event.data
      return deed(event, stage, `overrode the required ${checks.join(', ')}: ${reason}`)
    }),
    ...sensors.map((event) => {
      const { stage, name, command, exitCode } = event.data
      return deed(event, stage, `ran the check ${name} (${command}), which ${exitCode === 0 ? 'passed' : 'failed'}`)
    }),
    ...learnings.map((event) => deed(event, event.data.stage, `learned: ${event.data.text}`)),
    ...imported.map((event) => told(event, event.data.stage, `${event.data.kind} (imported): ${event.data.text}`)),
  ]
  return entries
    .sort((a, b) => inOrder(a.event, b.event))
    .map(({ event: { id, type, time, author, agent }, stage, text }) => {
      return { id, type, time, author, agent: agent ?? null, stage: stage ?? null, text }
    })
}
