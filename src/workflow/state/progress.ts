import { UserError } from '../../util/errors.ts'
import type { Graph, Stage } from '../graph/graph.ts'
import { scopeNamed, stageNamed } from '../graph/lookup.ts'
import type { Move, Progress, StageMark, StageState } from './events.ts'

/** The rules of a workflow: what each move does, and when it is illegal. */

export type Status = 'running' | 'completed' | 'closed' | 'abandoned'

export const isUnderway = (state: StageState): boolean => ['active', 'awaiting-approval', 'revising'].includes(state)
export const isFinished = (state: StageState): boolean => state === 'completed' || state === 'skipped'

export function statusOf({ closed, current }: Progress): Status {
  if (closed === 'abandoned') return 'abandoned'
  if (!current) return 'completed'
  return closed ? 'closed' : 'running'
}

export const markOf = (progress: Progress, slug: string | undefined): StageMark | undefined =>
  progress.stages.find((mark) => mark.slug === slug)

/** The index of the current stage, or the number of stages if none is current. */
export const positionOf = ({ stages, current }: Progress): number =>
  current ? stages.findIndex(({ slug }) => slug === current) : stages.length

const withState = (progress: Progress, slug: string, state: StageState): Progress => ({
  ...progress,
  stages: progress.stages.map((mark) => (mark.slug === slug ? { ...mark, state, stale: false } : mark)),
})

/** Starts the next pending stage. One that a wider scope added behind the current stage comes last. */
function advance(graph: Graph, progress: Progress): Progress {
  const isDue = ({ planned, state }: StageMark) => planned && state === 'pending'
  const next = progress.stages.slice(positionOf(progress)).find(isDue) ?? progress.stages.find(isDue)
  if (!next) return { ...progress, current: undefined }
  const reached = { ...progress, current: next.slug }
  if (stageNamed(graph, next.slug).automatic) return advance(graph, withState(reached, next.slug, 'completed'))
  return withState(reached, next.slug, 'active')
}

function replanned(graph: Graph, progress: Progress, scopeName: string): Progress {
  const scope = scopeNamed(graph, scopeName)
  const stages = progress.stages.map((mark): StageMark => {
    const planned = scope.stages.includes(mark.slug)
    return { ...mark, planned, state: !planned && isUnderway(mark.state) ? 'pending' : mark.state }
  })
  return { ...progress, scope: scope.name, stages }
}

/** Progress that came in an event, made to agree with the graph. */
function fitted(graph: Graph, given: Progress): Progress {
  const stages = graph.stages.map(
    ({ slug }): StageMark => markOf(given, slug) ?? { slug, state: 'pending', planned: false, stale: false },
  )
  const open = stages.filter(({ planned, state }) => planned && !isFinished(state))
  const current = open.find(({ slug }) => slug === given.current) ?? open.find(({ state }) => isUnderway(state))
  const isOver = !given.current && !current
  return { ...given, stages, current: isOver ? undefined : (current ?? open[0])?.slug }
}

function assertReachable(graph: Graph, progress: Progress, target: Stage): void {
  if (target.automatic) throw new UserError(`${target.slug} runs by itself, so there is nothing to jump to.`)
  if (markOf(progress, target.slug)?.planned) return
  const scopes = graph.scopes.filter(({ stages }) => stages.includes(target.slug)).map(({ name }) => name)
  throw new UserError(`${target.slug} is outside the scope ${progress.scope}.`, {
    hint: scopes.length > 0 ? `Add --scope with one that has it: ${scopes.join(', ')}` : undefined,
  })
}

function jumped(graph: Graph, progress: Progress, target: Stage): Progress {
  assertReachable(graph, progress, target)
  const from = positionOf(progress)
  const to = graph.stages.indexOf(target)
  const stages = progress.stages.map((mark, at): StageMark => {
    const isPassed = at >= from && at < to && mark.planned && !isFinished(mark.state)
    if (isPassed) return { ...mark, state: graph.stages[at]?.automatic ? 'completed' : 'skipped' }
    if (to >= from || at <= to) return mark
    return mark.state === 'completed' ? { ...mark, stale: true } : { ...mark, state: 'pending' }
  })
  return withState({ scope: progress.scope, stages, current: target.slug }, target.slug, 'active')
}

const NEXT_STEPS: Partial<Record<StageState, string>> = {
  pending: 'Begin it with: baton flow resume',
  active: 'When its work is ready, open the gate with: baton flow done',
  revising: 'When the revision is ready, open the gate with: baton flow done',
  'awaiting-approval': 'A person decides: baton flow approve, or baton flow reject --feedback TEXT',
}

export function assertRunning(progress: Progress): asserts progress is Progress & { current: string } {
  const status = statusOf(progress)
  if (status === 'running') return
  throw new UserError(`This workflow is ${status}, so it has no stage to work on.`, {
    hint: 'Reopen it with `baton flow jump --stage STAGE`, or begin another with `baton flow start`.',
  })
}

function changed(progress: Progress, slug: string, verb: string, from: StageState[], to: StageState): Progress {
  assertRunning(progress)
  const state = markOf(progress, slug)?.state
  if (!state || slug !== progress.current) throw new UserError(`${slug} is not the current stage.`)
  if (from.includes(state)) return withState(progress, slug, to)
  throw new UserError(`${slug} cannot be ${verb}: it is ${state.replace('-', ' ')}.`, { hint: NEXT_STEPS[state] })
}

const WORKABLE: StageState[] = ['pending', 'active', 'revising']

export function begin(graph: Graph, move: Extract<Move, { type: 'intent.started' }>): Progress {
  if (move.progress) return fitted(graph, move.progress)
  return advance(graph, replanned(graph, fitted(graph, { scope: move.scope, stages: [] }), move.scope))
}

/** Throws a UserError if the move is illegal. */
export function applyMove(graph: Graph, progress: Progress, move: Move): Progress {
  switch (move.type) {
    case 'intent.started':
      throw new UserError('This workflow has already started.')
    case 'intent.restored':
      return fitted(graph, move.progress)
    case 'intent.rescoped': {
      if (progress.closed) assertRunning(progress)
      const next = replanned(graph, progress, move.scope)
      return markOf(next, next.current)?.planned ? next : advance(graph, next)
    }
    case 'intent.closed':
      if (progress.closed) throw new UserError(`This workflow is already ${statusOf(progress)}.`)
      return { ...progress, closed: move.as }
    case 'stage.started':
      return changed(progress, move.stage, 'started', ['pending'], 'active')
    case 'stage.done':
      return stageNamed(graph, move.stage).gate
        ? changed(progress, move.stage, 'marked done', WORKABLE, 'awaiting-approval')
        : advance(graph, changed(progress, move.stage, 'marked done', WORKABLE, 'completed'))
    case 'stage.approved':
      return advance(graph, changed(progress, move.stage, 'approved', ['awaiting-approval'], 'completed'))
    case 'stage.rejected':
      return changed(progress, move.stage, 'rejected', ['awaiting-approval'], 'revising')
    case 'stage.skipped':
      return advance(graph, changed(progress, move.stage, 'skipped', WORKABLE, 'skipped'))
    case 'stage.redone':
      return changed(progress, move.stage, 'redone', [...WORKABLE, 'awaiting-approval'], 'active')
    case 'stage.jumped':
      return jumped(
        graph,
        move.scope ? replanned(graph, progress, move.scope) : progress,
        stageNamed(graph, move.stage),
      )
  }
}
