import { type AuditEvent, ordered } from '../../memory/event.ts'
import { UserError } from '../../util/errors.ts'
import { addWarning } from '../../util/warnings.ts'
import type { Graph, Stage } from '../graph/graph.ts'
import { type Artifacts, foldArtifacts } from './artifacts.ts'
import { HISTORY_IMPORTED, Move, type Progress } from './events.ts'
import { applyMove, begin, markOf } from './progress.ts'

interface Transition {
  event: AuditEvent
  move: Move
}

/** A transition that took effect, with the progress that it left. */
export interface Step extends Transition {
  progress: Progress
}

export interface LostMove extends Transition {
  /** The move that was made from the same point and came first. */
  winner?: Step
  /** Why the rules forbid it, if that is why it lost. */
  illegal?: string
}

/** One run of a workflow. All of it follows from its graph and its events. */
export interface Intent {
  id: string
  graph: Graph
  description: string
  progress: Progress
  steps: Step[]
  first: Step
  head: Step
  lost: LostMove[]
  artifacts: Artifacts
  /** In order. */
  events: AuditEvent[]
}

function transitionsOf(events: readonly AuditEvent[]): Transition[] {
  return events.flatMap((event) => {
    if (!/^(intent|stage)\./.test(event.type)) return []
    const { data: move } = Move.safeParse({ ...event.data, type: event.type })
    if (!move) addWarning(`Skipped event ${event.id}: it is not a valid ${event.type}.`)
    return move ? [{ event, move }] : []
  })
}

function stepsOf(graph: Graph, transitions: readonly Transition[]): Pick<Intent, 'steps' | 'lost'> {
  const steps: Step[] = []
  const lost: LostMove[] = []
  for (const { event, move } of transitions) {
    const head = steps.at(-1)
    // Two clones that import one record both start it.
    if (head && move.type === 'intent.started') continue
    if (event.data.after !== head?.event.id) {
      lost.push({ event, move, winner: steps.find((step) => step.event.data.after === event.data.after) })
      continue
    }
    try {
      if (head) steps.push({ event, move, progress: applyMove(graph, head.progress, move) })
      else if (move.type === 'intent.started') steps.push({ event, move, progress: begin(graph, move) })
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      lost.push({ event, move, illegal: error.message })
    }
  }
  return { steps, lost }
}

/** The events may come in any order. Undefined if none of them starts the intent. */
export function foldIntent(id: string, graph: Graph, delivered: readonly AuditEvent[]): Intent | undefined {
  const events = ordered(delivered)
  const { steps, lost } = stepsOf(graph, transitionsOf(events))
  const [first] = steps
  const head = steps.at(-1)
  if (!head || first?.move.type !== 'intent.started') return undefined
  const artifacts = foldArtifacts(events, new Set(steps.map(({ event }) => event.id)))
  const { description } = first.move
  return { id, graph, description, progress: head.progress, steps, first, head, lost, artifacts, events }
}

/** The event by which an intent last moved. Until an imported one moves in Baton, that is the last of its old history. */
export function lastMoveOf({ head, first, events }: Intent): AuditEvent {
  const past = head === first ? events.filter(({ type }) => type === HISTORY_IMPORTED) : []
  return past.reduce((last, event) => (event.time > last.time ? event : last), head.event)
}

export const currentStage = ({ graph, progress }: Intent): Stage | undefined =>
  graph.stages.find(({ slug }) => slug === progress.current)

/** The steps that named this stage or changed its state. */
export const stepsOfStage = ({ steps }: Intent, slug: string): Step[] =>
  steps.filter(({ move, progress }, at) => {
    const before = steps[at - 1]?.progress
    const isChanged = markOf(progress, slug)?.state !== (before ? markOf(before, slug)?.state : 'pending')
    return isChanged || ('stage' in move && move.stage === slug)
  })
