import { capitalised } from '../util/text.ts'
import { exceptionsOf, gateRecordOf, lastRunsOf } from '../workflow/reports/gates.ts'
import { timelineOf } from '../workflow/reports/timeline.ts'
import { describeMove, markedStages, reasonOf, warningsOf, workStages } from '../workflow/state/describe.ts'
import type { Intent } from '../workflow/state/intent.ts'
import { statusOf } from '../workflow/state/progress.ts'
import type { Entry, Workflow } from './model.ts'
import { entryOf } from './records.ts'

export function workflowOf(intent: Intent): Workflow {
  const { id, description, progress, steps } = intent
  const jumps = steps.flatMap(({ move, progress: { current: to } }, at) => {
    const isJump = move.type === 'stage.jumped' || move.type === 'intent.restored'
    return isJump && to ? { from: steps[at - 1]?.progress.current, to } : []
  })
  const record = gateRecordOf(intent)
  const shown = new Set([...workStages(intent).map(({ slug }) => slug), ...jumps.flatMap(({ from, to }) => [from, to])])
  return {
    id,
    description,
    scope: progress.scope,
    status: statusOf(progress),
    current: progress.current,
    stages: markedStages(intent)
      .filter(({ slug }) => shown.has(slug))
      .map(({ number, slug, phase, state, stale }) => ({ number, slug, phase, state, stale })),
    jumps,
    warnings: [...warningsOf(intent), ...exceptionsOf(record)],
    evidence: [
      ...record.gates.flatMap(({ stage, state, decidedBy }) =>
        decidedBy ? `${decidedBy} ${state === 'skipped' ? 'skipped' : 'approved'} ${stage}` : [],
      ),
      ...lastRunsOf(record),
    ],
    history: timelineOf(intent).map(({ type, time, author, agent, text }) => {
      return { type, time, author, agent: agent ?? undefined, text }
    }),
  }
}

export const stageEntries = ({ id, steps }: Intent): Entry[] =>
  steps.toReversed().map(({ event, move }) => {
    const deed = capitalised(describeMove(move))
    return { ...entryOf('stage', event, deed), why: reasonOf(move), workflow: id }
  })
