import type { Actor } from '../../memory/event.ts'
import { clip } from '../../util/text.ts'
import { shortTime } from '../../util/time.ts'
import { type Stage, stageLabel } from '../graph/graph.ts'
import { contestedBy } from './artifacts.ts'
import type { Move, StageMark, StageState } from './events.ts'
import { currentStage, type Intent, type LostMove } from './intent.ts'
import { markOf, statusOf } from './progress.ts'

/** An intent in words. */

const TITLE_LENGTH = 100

export const titleOf = (intent: Intent): string => clip(intent.description, TITLE_LENGTH)

/** The fields with which every command's JSON names an intent. */
export const outlineOf = ({ id, description, progress }: Intent) => ({
  intent: id,
  description,
  scope: progress.scope,
  status: statusOf(progress),
  currentStage: progress.current ?? null,
})

export const stateInWords = (state: StageState): string => state.replace('-', ' ')

export const who = ({ author, agent }: Actor): string => (agent ? `${author} through ${agent}` : author)

export const minuteOf = (time: string): string => `${shortTime(time)} UTC`

/** What was done, to follow the name of whoever did it. */
export function describeMove(move: Move): string {
  switch (move.type) {
    case 'intent.started':
      return `started the workflow with the scope ${move.scope}`
    case 'intent.rescoped':
      return `changed the scope to ${move.scope}`
    case 'intent.restored':
      return `restored the state of ${move.moment}`
    case 'intent.closed':
      return `${move.as} the workflow`
    case 'stage.started':
      return `started ${move.stage}`
    case 'stage.done':
      return `marked ${move.stage} done`
    case 'stage.approved':
      return `approved ${move.stage}`
    case 'stage.rejected':
      return `rejected ${move.stage}`
    case 'stage.skipped':
      return `skipped ${move.stage}`
    case 'stage.redone':
      return `restarted ${move.stage}`
    case 'stage.jumped':
      return `jumped to ${move.stage}${move.scope ? ` in the scope ${move.scope}` : ''}`
  }
}

export const reasonOf = (move: Move): string | undefined =>
  'feedback' in move ? move.feedback : 'reason' in move ? move.reason : undefined

export const deedWithReason = (move: Move): string => [describeMove(move), reasonOf(move)].filter(Boolean).join(': ')

function lossOf({ event, move, winner, illegal }: LostMove): string {
  const cause = winner
    ? `it clashed with another, in which ${who(winner.event)} ${describeMove(winner.move)}.`
    : (illegal ?? 'it followed a move that lost.')
  return `A move lost and has no effect (${who(event)} ${deedWithReason(move)}): ${cause}`
}

/** Every stage of the graph, with how it stands. */
export const markedStages = ({ graph, progress }: Intent): (Stage & StageMark)[] =>
  graph.stages.flatMap((stage) => {
    const mark = markOf(progress, stage.slug)
    return mark ? [{ ...stage, ...mark }] : []
  })

/** The stages that are in the plan, or were worked on before it changed. */
export const countedStages = (intent: Intent) =>
  markedStages(intent).filter(({ planned, state }) => planned || state !== 'pending')

/** Those of them that are someone's work, as an automatic one is not. */
export const workStages = (intent: Intent) => countedStages(intent).filter(({ automatic }) => !automatic)

/** The stages that someone has to work through. */
export const manualStages = (intent: Intent) =>
  markedStages(intent).filter(({ planned, automatic }) => planned && !automatic)

/** Such as `3.5 code-generation (awaiting approval)`, or how the workflow ended. */
export function positionInWords(intent: Intent): string {
  const stage = currentStage(intent)
  const mark = markOf(intent.progress, stage?.slug)
  const status = statusOf(intent.progress)
  return stage && mark && status === 'running' ? `${stageLabel(stage)} (${stateInWords(mark.state)})` : status
}

/** What needs someone's attention, in every clone alike. */
export function warningsOf(intent: Intent): string[] {
  const stale = intent.progress.stages.filter((mark) => mark.stale).map(({ slug }) => slug)
  const conflicts = [...intent.artifacts.keys()].sort().flatMap((path) => {
    const contested = contestedBy(path)
    return contested ? `Two edits of ${contested} conflict. The one that lost is ${path}: merge it and delete it.` : []
  })
  return [
    ...intent.lost.map(lossOf),
    ...conflicts,
    ...(stale.length > 0 ? [`Stale, because an earlier stage was reopened: ${stale.join(', ')}.`] : []),
  ]
}
