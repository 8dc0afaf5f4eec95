import fc from 'fast-check'
import { expect, test } from 'vitest'
import { UserError } from '../../src/util/errors.ts'
import { defaultGraph } from '../../src/workflow/graph/load.ts'
import { isArtifactPath } from '../../src/workflow/paths.ts'
import { foldIntent } from '../../src/workflow/state/intent.ts'
import { planJump } from '../../src/workflow/state/jump-plan.ts'
import { applyMove, isFinished, isUnderway } from '../../src/workflow/state/progress.ts'
import { formatState, stageInStateFile } from '../../src/workflow/state/state-file.ts'

const { graph } = defaultGraph()
const SEEDED = { seed: 4, numRuns: 150 }
const fold = (events) => foldIntent('id', graph, events)

const slug = fc.constantFrom(...graph.stages.map((stage) => stage.slug))
const scope = fc.constantFrom(...graph.scopes.map(({ name }) => name))
const action = fc.record({
  clone: fc.nat(2),
  kind: fc.constantFrom(
    'work',
    'work',
    'work',
    'rejected',
    'skipped',
    'redone',
    'jumped',
    'rescoped',
    'save',
    'save',
    'pull',
  ),
  slug,
  scope,
  pick: fc.nat(999),
})
const history = fc.tuple(scope, fc.array(action, { maxLength: 40, size: 'max' }))

function moveFor({ kind, slug, scope }, { stages, current = slug }) {
  if (kind === 'jumped') return { type: 'stage.jumped', stage: slug }
  if (kind === 'rescoped') return { type: 'intent.rescoped', scope }
  if (kind !== 'work') return { type: `stage.${kind}`, stage: current, reason: 'r', feedback: 'f' }
  const isAwaiting = stages.some(({ state }) => state === 'awaiting-approval')
  return { type: isAwaiting ? 'stage.approved' : 'stage.done', stage: current }
}

function ifLegal(attempt) {
  try {
    return attempt()
  } catch (error) {
    if (!(error instanceof UserError)) throw error
  }
}

/** Three clones work on what each has seen, under clocks that disagree. Returns every event that they wrote. */
function play([scope, actions]) {
  const stamp = (id, clock, pick) => ({ id, clock, time: new Date(pick * 1e9).toISOString(), author: 'A', email: '' })
  const started = { ...stamp('start', 1, 0), type: 'intent.started', data: { description: 'd', scope } }
  const logs = [[started], [started], [started]]
  for (const [at, step] of actions.entries()) {
    const log = logs[step.clone]
    const { progress, head, artifacts } = fold(log)
    const envelope = stamp(`${step.pick}-${at}`, Math.max(...log.map(({ clock }) => clock)) + 1, step.pick)
    if (step.kind === 'pull') log.push(...logs[step.pick % 3].filter((event) => !log.includes(event)))
    else if (step.kind === 'save') {
      const path = ['a.md', 'b', 'b/c.md'][step.pick % 3]
      const data = { path, blob: String(at).padStart(40, '0'), replaces: artifacts.get(path) }
      log.push({ ...envelope, type: 'artifact.saved', data })
    } else {
      const move = moveFor(step, progress)
      const { type, ...data } = move
      if (ifLegal(() => applyMove(graph, progress, move)))
        log.push({ ...envelope, type, data: { ...data, after: head.event.id } })
    }
  }
  return logs.flat()
}

test('any delivery order of events, with repeats, gives one state', () => {
  let clashes = 0
  const deliveries = history
    .map(play)
    .chain((events) => fc.tuple(fc.constant(events), fc.shuffledSubarray(events, { minLength: events.length })))
  fc.assert(
    fc.property(deliveries, ([events, shuffled]) => {
      const intent = fold([...new Set(events)])
      const other = fold(shuffled)
      expect([formatState(other), other.progress, other.artifacts]).toEqual([
        formatState(intent),
        intent.progress,
        intent.artifacts,
      ])
      clashes += intent.lost.length

      const { stages, current } = intent.progress
      const transitions = intent.events.filter(({ type }) => type !== 'artifact.saved')
      expect(intent.steps.length + intent.lost.length).toBe(transitions.length)
      expect(stages.filter(({ state }) => isUnderway(state)).map(({ slug }) => slug)).toEqual(current ? [current] : [])
      expect(stages.some(({ planned, state }) => planned && !isFinished(state))).toBe(current !== undefined)
      expect(stageInStateFile(formatState(intent))).toBe(current ?? 'none')
    }),
    SEEDED,
  )
  expect(clashes).toBeGreaterThan(100)
})

test('a preview equals its jump', () => {
  const directions = new Set()
  fc.assert(
    fc.property(history.map(play), slug, fc.option(scope, { nil: undefined }), (events, stage, scope) => {
      const before = fold(events)
      const plan = ifLegal(() => planJump(graph, before.progress, { stage, scope }, () => false))
      fc.pre(plan !== undefined)
      const {
        move: { type, ...data },
        preview,
      } = plan
      directions.add(preview.direction)
      const jump = {
        ...before.first.event,
        id: 'jump',
        clock: 1000,
        type,
        data: { ...data, after: before.head.event.id },
      }

      const promised = before.progress.stages.map(({ slug, state, stale }) => {
        if (slug === preview.target) return [slug, 'active', false]
        const next = preview.skipped.includes(slug) ? 'skipped' : preview.reset.includes(slug) ? 'pending' : state
        return [slug, next, stale || preview.stale.includes(slug)]
      })
      const after = fold([...events, jump]).progress
      expect(after.stages.map(({ slug, state, stale }) => [slug, state, stale])).toEqual(promised)
      expect([after.current, after.scope]).toEqual([stage, preview.scope])
      expect(preview.direction === 'forward' ? preview.stale : preview.skipped).toEqual([])
    }),
    SEEDED,
  )
  expect([...directions]).toEqual(expect.arrayContaining(['forward', 'backward']))
})

test('no path that passes for an artifact leaves the folder or names a file of git or Baton', () => {
  const piece = fc.constantFrom(
    '..',
    '.',
    '/',
    '/',
    '\\',
    'a',
    'a',
    '.git',
    'state.md',
    'audit',
    ' ',
    `.conflict-${'0'.repeat(40)}`,
  )
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 5 }), (path) => {
      fc.pre(isArtifactPath(path))
      expect(path).not.toMatch(/\\|(^|\/)(\.{0,2}|\.git)(\/|$)|^(state\.md|audit)(\/|$)/)
    }),
    SEEDED,
  )
})
