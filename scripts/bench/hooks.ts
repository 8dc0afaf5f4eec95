import { randomUUID } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { at, bareNode, cloneOf, historyOf, PAIRS, repositoryOf, SIZES } from './clones.ts'
import { compare, expectIn, type Result, type Work } from './measure.ts'
import { CLI, type Workplace } from './workplace.ts'

export interface Hook extends Work {
  peakMemoryMb(): number
}

function hook(place: Workplace, event: string, { expected = '', session = (): string => 'bench' } = {}): Hook {
  const payload = { transcript_path: place.path('none.jsonl'), cwd: place.dir, source: 'startup' }
  const input = () => JSON.stringify({ ...payload, session_id: session() })
  const words = ['hook', 'claude-code', event]
  const state = (...parts: string[]) => place.path('.git', 'baton', ...parts)
  const mark = state('fired', 'claude-code', event)
  let started = 0
  return {
    run() {
      started = Date.now()
      expectIn(place.node([CLI, ...words], input()), expected)
    },
    // A hook exits 0 and may print nothing even when it fails, which would look quick.
    finish() {
      place.settle()
      if (statSync(mark).mtimeMs < started || existsSync(state('problems.jsonl')))
        throw new Error(`The ${event} hook failed in ${place.dir}.`)
    },
    peakMemoryMb: () => place.peakMemoryMb(words, input()),
  }
}

export const start = (place: Workplace): Hook => hook(place, 'session-start', { expected: 'Your last session' })

/** Every hook but the session's start, each with its target against bare Node. */
const turnHooks = (place: Workplace): [name: string, hook: Hook, target: number][] => [
  ['`stop` hook', hook(place, 'stop'), 1.5],
  ['`stop` hook that queues a capture', hook(place, 'stop', { session: randomUUID }), 1.5],
  ['`session-end` hook', hook(place, 'session-end'), 1.5],
  ['`prompt` hook', hook(place, 'prompt'), 1.5],
]

export const everyHook = (place: Workplace): Map<string, Hook> =>
  new Map([['`session-start`', start(place)], ...turnHooks(place).map(([name, each]) => [name, each] as const)])

export function peakOfHooks(place: Workplace, where: string): Result {
  const peaks = [...everyHook(place)].map(([name, each]) => {
    each.prepare?.()
    const figure = each.peakMemoryMb()
    place.settle()
    return { figure, detail: name }
  })
  const highest = peaks.reduce((a, b) => (b.figure > a.figure ? b : a))
  return { work: `Peak memory of any hook${where}`, unit: ' MB', target: 100, ...highest }
}

/** A session's start in a clone where Baton has never run. */
export function firstBrief(top: string, sessions: number, pairs: number, target?: number): Result {
  const fresh = cloneOf(top, historyOf(top, sessions), 'fresh')
  const work = { ...start(fresh), prepare: () => fresh.dropBaton() }
  return compare(`The first brief in a fresh clone${at(sessions)}`, work, bareNode(fresh), pairs, target)
}

export function* hooks(top: string): Generator<Result> {
  const [small, large] = [repositoryOf(top, 10), repositoryOf(top, 10_000)]
  for (const [name, work, target] of turnHooks(large)) yield compare(name, work, bareNode(large), PAIRS, target)
  for (const sessions of SIZES) {
    const place = repositoryOf(top, sessions)
    yield compare(`\`session-start\`${at(sessions)}`, start(place), bareNode(place), PAIRS, 2.2)
  }
  yield compare('`session-start`, at 10,000 against 10', start(large), start(small), PAIRS, 1.2)
  yield peakOfHooks(large, at(10_000))
  yield firstBrief(top, 10_000, 3, 8)
}
