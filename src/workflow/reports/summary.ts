import type { Snapshot } from '../../memory/snapshot.ts'
import { MINUTE_MS } from '../../util/time.ts'
import { readIntents } from '../read.ts'
import { sessionsOf } from '../sessions.ts'
import { countedStages, outlineOf, workStages } from '../state/describe.ts'
import type { Move, NOTE_KINDS, StageMark } from '../state/events.ts'
import type { Intent } from '../state/intent.ts'
import { journalOf } from '../state/journal.ts'
import { isUnderway } from '../state/progress.ts'
import { openQuestionsOf } from '../state/questions.ts'
import { tokensOf } from './tokens.ts'

const count = <Item>(items: readonly Item[], is: (item: Item) => boolean) => items.filter(is).length

const outcomesOf = (stages: readonly StageMark[]) => ({
  total: stages.length,
  completed: count(stages, ({ state }) => state === 'completed'),
  skipped: count(stages, ({ state }) => state === 'skipped'),
  inProgress: count(stages, ({ state }) => isUnderway(state)),
  pending: count(stages, ({ state }) => state === 'pending'),
  stale: count(stages, ({ stale }) => stale),
})
export type StageOutcomes = ReturnType<typeof outcomesOf>

/** The one source of every report's figures. Each is counted from the events, and none depends on when it is asked. */
export function summaryOf(intent: Intent, memory: Snapshot) {
  const { graph, steps, first, lost, events, artifacts } = intent
  const { notes, sensors, learnings, overrides } = journalOf(intent)
  const sessions = sessionsOf(memory, intent)
  const openQuestions = openQuestionsOf(intent).length
  const startedAt = first.event.time
  const lastEventAt =
    events
      .map(({ time }) => time)
      .sort()
      .at(-1) ?? startedAt
  const moves = (type: Move['type']) => count(steps, ({ move }) => move.type === type)
  const notesOf = (kind: (typeof NOTE_KINDS)[number]) => count(notes, ({ data }) => data.kind === kind)
  const tally = (stages: readonly (StageMark & { phase: string })[]) => {
    const byPhase = graph.phases
      .map(({ name }) => [name, outcomesOf(stages.filter(({ phase }) => phase === name))] as const)
      .filter(([, { total }]) => total > 0)
    return { stages: outcomesOf(stages), byPhase: Object.fromEntries(byPhase) }
  }
  return {
    ...outlineOf(intent),
    startedAt,
    lastEventAt,
    durationMinutes: Math.round((Date.parse(lastEventAt) - Date.parse(startedAt)) / MINUTE_MS),
    ...tally(countedStages(intent)),
    /** The same without the automatic stages. It is what every report shows. */
    work: tally(workStages(intent)),
    tokens: tokensOf(intent, sessions, sessions.size > 0 ? readIntents(memory) : []),
    gates: { approved: moves('stage.approved'), rejected: moves('stage.rejected'), overridden: overrides.length },
    moves: {
      jumps: moves('stage.jumped'),
      redos: moves('stage.redone'),
      restores: moves('intent.restored'),
      lost: lost.length,
    },
    memory: {
      total: notes.length,
      interpretations: notesOf('interpretation'),
      deviations: notesOf('deviation'),
      tradeoffs: notesOf('tradeoff'),
      openQuestions,
      answeredQuestions: notesOf('open-question') - openQuestions,
    },
    sensors: {
      total: sensors.length,
      passed: count(sensors, ({ data }) => data.exitCode === 0),
      failed: count(sensors, ({ data }) => data.exitCode !== 0),
    },
    learnings: { total: learnings.length },
    artifacts: artifacts.size,
    people: [...new Set(events.map(({ author }) => author))],
  }
}

export type Summary = ReturnType<typeof summaryOf>
