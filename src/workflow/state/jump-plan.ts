import { listed, paragraphs } from '../../util/text.ts'
import { type Graph, stageLabel } from '../graph/graph.ts'
import { scopeNamed, type Target, targetStage } from '../graph/lookup.ts'
import type { HasFile } from '../guidance.ts'
import type { Progress, StageMark } from './events.ts'
import { applyMove, isFinished, markOf, positionOf } from './progress.ts'

export interface JumpRequest extends Target {
  /** Change to this scope on the way. */
  scope?: string
}

/** What a jump costs. It is read off the state that the move itself leads to, so the two cannot differ. */
export function planJump(graph: Graph, before: Progress, request: JumpRequest, has: HasFile) {
  const scope = request.scope === undefined ? undefined : scopeNamed(graph, request.scope)
  const planned = before.stages.filter((mark) => mark.planned).map(({ slug }) => slug)
  const target = targetStage(graph, request, scope ?? { name: before.scope, stages: planned })
  const newScope = scope?.name === before.scope ? undefined : scope?.name
  const move = { type: 'stage.jumped', stage: target.slug, scope: newScope } as const
  const after = applyMove(graph, before, move)

  const became = (is: (mark: StageMark) => boolean) =>
    after.stages.filter((mark, at) => is(mark) && !is(before.stages[at] ?? mark)).map(({ slug }) => slug)
  const skipped = became(({ state }) => state === 'skipped')
  const ahead = graph.stages.slice(positionOf(after)).filter(({ slug }) => {
    const mark = markOf(after, slug)
    return mark?.planned && !isFinished(mark.state)
  })
  const missingArtifacts = graph.stages
    .flatMap(({ slug, outputs }) => (skipped.includes(slug) ? outputs : []))
    .filter(({ path }) => !has(path))
    .map(({ name, path }) => {
      const readers = ahead.filter(({ inputs }) => inputs.some((input) => input.path === path))
      return { name, path, neededBy: readers.map(({ slug }) => slug) }
    })
    .filter(({ neededBy }) => neededBy.length > 0)

  const distance = positionOf(after) - positionOf(before)
  const preview = {
    direction: distance > 0 ? 'forward' : distance < 0 ? 'backward' : 'in-place',
    from: before.current ?? null,
    target: target.slug,
    scope: after.scope,
    skipped,
    stale: became(({ stale }) => stale),
    reset: became(({ state }) => state === 'pending'),
    missingArtifacts,
  }
  return { move, preview }
}

type JumpPreview = ReturnType<typeof planJump>['preview']

export function jumpText(graph: Graph, preview: JumpPreview, scopeBefore: string): string {
  const { direction, target, scope, skipped, stale, reset, missingArtifacts } = preview
  const labels = (slugs: readonly string[]) => graph.stages.filter(({ slug }) => slugs.includes(slug)).map(stageLabel)
  return paragraphs(
    `Jump ${direction.replace('-', ' ')} to ${labels([target])}, which becomes the active stage.`,
    scope !== scopeBefore && `The scope changes from ${scopeBefore} to ${scope}.`,
    listed('Marked [S], skipped:', labels(skipped)),
    listed(
      'Artifacts that later stages will not find:',
      missingArtifacts.map(({ name, neededBy }) => `${name}, for ${neededBy.join(', ')}`),
    ),
    skipped.length > 0 &&
      'Traceability is lost: later work cannot be traced back to what the skipped stages would decide.',
    listed('Still [x], but flagged stale:', labels(stale)),
    listed('Back to [ ], pending:', labels(reset)),
  )
}
