import type { Snapshot } from '../../memory/snapshot.ts'
import { paragraphs, plural } from '../../util/text.ts'
import type { Outcome } from '../context.ts'
import { stageLabel } from '../graph/graph.ts'
import { minuteOf } from '../state/describe.ts'
import type { Intent } from '../state/intent.ts'
import { exceptionsOf, gateRecordOf } from './gates.ts'
import { decisionsIn, learningsIn, openQuestionsIn, section, whatIsLeft } from './sections.ts'
import { summaryOf } from './summary.ts'
import { type TimelineEntry, timelineOf } from './timeline.ts'

function timelineText({ graph }: Intent, timeline: readonly TimelineEntry[]): string {
  const lines = timeline.map((entry, at) => {
    const stage = graph.stages.find(({ slug }) => slug === entry.stage)
    const isNewStage = stage && entry.stage !== timeline[at - 1]?.stage
    const heading = isNewStage ? `\n### ${stageLabel(stage)} (${stage.phase})\n` : ''
    return `${heading}- ${minuteOf(entry.time)}: ${entry.text}`
  })
  return `## Timeline\n\n${lines.join('\n')}`
}

/** The story of an intent, for someone who was not there. */
export function replayOf(intent: Intent, memory: Snapshot): Outcome {
  const summary = summaryOf(intent, memory)
  const { scope, status, gates, people } = summary
  const { stages } = summary.work
  const json = {
    intent: intent.id,
    summary,
    timeline: timelineOf(intent),
    decisions: decisionsIn(memory, intent),
    exceptions: exceptionsOf(gateRecordOf(intent)),
    learnings: learningsIn(intent),
    openQuestions: openQuestionsIn(intent),
    next: whatIsLeft(intent),
  }
  const text = paragraphs(
    `# Replay of ${intent.id}`,
    `> ${intent.description}`,
    `The scope is ${scope} and the workflow is ${status}. Worked on by ${people.join(', ')}. ` +
      `${stages.completed} of ${plural(stages.total, 'stage')} completed and ${stages.skipped} skipped, ` +
      `with ${plural(gates.approved, 'approval')} and ${plural(gates.rejected, 'rejection')}.`,
    timelineText(intent, json.timeline),
    section('Decisions', json.decisions),
    section('Exceptions at the gates', json.exceptions),
    section('Learnings', json.learnings),
    section('Open questions', json.openQuestions),
    section('What is next', json.next),
  )
  return { json, text }
}
