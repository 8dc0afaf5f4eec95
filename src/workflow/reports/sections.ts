import { type AuditEvent, inOrder, readEvents } from '../../memory/event.ts'
import { DECISION_LOG, dayOf } from '../../memory/paths.ts'
import { decisionsOf, withReason } from '../../memory/recorded.ts'
import type { Files } from '../../memory/snapshot.ts'
import { stageLabel } from '../graph/graph.ts'
import { countedStages, deedWithReason, positionInWords, reasonOf, warningsOf, who } from '../state/describe.ts'
import type { Intent } from '../state/intent.ts'
import { journalOf } from '../state/journal.ts'
import { statusOf } from '../state/progress.ts'
import { questionsOf } from '../state/questions.ts'

/** What the replay and the handover document both say. */

export const section = (heading: string, items: readonly string[], whenEmpty = ''): string => {
  const body = items.map((item) => `- ${item}`).join('\n') || whenEmpty
  return body && `## ${heading}\n\n${body}`
}

const signed = (text: string, event: AuditEvent, stage?: string) =>
  `${text} (${[who(event), stage, dayOf(event.time)].filter(Boolean).join(', ')})`

/** What `baton decide` recorded while its author was in this workflow. */
function recordedDuring(memory: Files, { id }: Intent) {
  const all = decisionsOf(readEvents(memory, DECISION_LOG))
  const retired = new Set(all.map(({ data }) => data.supersedes))
  return all
    .filter(({ data }) => data.intent === id)
    .map((event) => {
      const text = `${retired.has(event.id) ? 'superseded' : 'decided'}: ${withReason(event.data)}`
      return { event, text: signed(text, event, event.data.stage) }
    })
}

/** Everything that was decided with a reason. */
export function decisionsIn(memory: Files, intent: Intent): string[] {
  const moves = intent.steps
    .filter(({ move }) => reasonOf(move))
    .map(({ event, move }) => ({ event, text: signed(deedWithReason(move), event) }))
  const notes = journalOf(intent)
    .notes.filter(({ data }) => data.kind !== 'open-question')
    .map((event) => ({ event, text: signed(`${event.data.kind}: ${event.data.text}`, event, event.data.stage) }))
  const answers = questionsOf(intent).flatMap(({ asked, answer }) =>
    answer
      ? { event: answer, text: signed(`answered "${asked.data.text}": ${answer.data.text}`, answer, answer.data.stage) }
      : [],
  )
  return [...moves, ...notes, ...answers, ...recordedDuring(memory, intent)]
    .sort((a, b) => inOrder(a.event, b.event))
    .map(({ text }) => text)
}

export const openQuestionsIn = (intent: Intent): string[] =>
  questionsOf(intent).flatMap(({ asked, answer }) => (answer ? [] : signed(asked.data.text, asked, asked.data.stage)))

export const learningsIn = (intent: Intent): string[] =>
  journalOf(intent).learnings.map((event) => signed(event.data.text, event, event.data.stage))

export function whatIsLeft(intent: Intent): string[] {
  const labels = (state: string) =>
    countedStages(intent)
      .filter((stage) => stage.state === state)
      .map(stageLabel)
      .join(', ')
  const status = statusOf(intent.progress)
  return [
    status === 'running'
      ? `The current stage is ${positionInWords(intent)}. Continue with \`baton flow resume ${intent.id}\`.`
      : `The workflow is ${status}.`,
    labels('pending') && `Not yet begun: ${labels('pending')}.`,
    labels('skipped') && `Skipped: ${labels('skipped')}.`,
    ...warningsOf(intent),
  ].filter(Boolean)
}
