import { MINUTE_MS } from '../../util/time.ts'
import { countedStages, outlineOf } from '../state/describe.ts'
import type { Move, NOTE_KINDS, StageMark } from '../state/events.ts'
import type { Intent } from '../state/intent.ts'
import { journalOf } from '../state/journal.ts'
import { isUnderway } from '../state/progress.ts'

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
export function summaryOf(intent: Intent) {
  const { graph, steps, first, lost, events, artifacts } = intent
  const { notes, sensors, learnings } = journalOf(intent)
  const stages = countedStages(intent)
  const startedAt = first.event.time
  const lastEventAt =
    events
      .map(({ time }) => time)
      .sort()
      .at(-1) ?? startedAt
  const moves = (type: Move['type']) => count(steps, ({ move }) => move.type === type)
  const notesOf = (kind: (typeof NOTE_KINDS)[number]) => count(notes, ({ data }) => data.kind === kind)
  const byPhase = graph.phases
    .map(({ name }) => [name, outcomesOf(stages.filter(({ phase }) => phase === name))] as const)
    .filter(([, { total }]) => total > 0)
  return {
    ...outlineOf(intent),
    startedAt,
    lastEventAt,
    durationMinutes: Math.round((Date.parse(lastEventAt) - Date.parse(startedAt)) / MINUTE_MS),
    stages: outcomesOf(stages),
    byPhase: Object.fromEntries(byPhase),
    gates: { approved: moves('stage.approved'), rejected: moves('stage.rejected') },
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
      openQuestions: notesOf('open-question'),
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
