import { randomUUID } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { at, bareNode, cloneOf, historyOf, PAIRS, repositoryOf, SIZES } from './clones.ts'
import { compare, expectIn, type Result, type Work } from './measure.ts'
import { CLI, type Workplace } from './workplace.ts'

export interface Hook extends Work {
  peakMemoryMb(): number
}

function hook(
  place: Workplace,
  event: string,
  { expected = '', session = (): string => 'bench', fields = {} } = {},
): Hook {
  const payload = { transcript_path: place.path('none.jsonl'), cwd: place.dir, source: 'startup', ...fields }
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

/** A start after the branch has changed, for which the worker has prepared no brief. */
function startUnprepared(place: Workplace): Hook {
  const work = start(place)
  return {
    ...work,
    prepare: () => void place.git('branch', 'unprepared'),
    finish() {
      work.finish?.()
      place.git('branch', '-D', 'unprepared')
      place.baton('worker')
    },
  }
}

const RECALLED = 'Lines that start with'

const prompt = (place: Workplace, text: string, expected = '') =>
  hook(place, 'prompt', { expected, session: randomUUID, fields: { prompt: text } })

const reading = (path: string) => ({ tool_name: 'Read', tool_input: { file_path: path } })

/** A prompt in the words of a stored decision, and a file that one was made about. Each run is a new session's. */
function recallHooks(place: Workplace): [name: string, hook: Hook, target: number][] {
  const decisions: { text: string; inferred: boolean; files: string[] }[] = JSON.parse(
    place.baton('log', '--json', '--limit', '50'),
  )
  const { text = '', files: [file = ''] = [] } = decisions.find(({ inferred }) => !inferred) ?? {}
  return [
    ['`prompt` hook with nothing to look up', prompt(place, 'yes, commit and push'), 1.5],
    ['`prompt` hook that finds nothing', prompt(place, 'Add a French translation of the footer'), 2.5],
    ['`prompt` hook that recalls', prompt(place, text, RECALLED), 2.5],
    ['`file` hook with nothing to look up', hook(place, 'file', { fields: reading(file) }), 1.5],
    [
      '`file` hook that recalls',
      hook(place, 'file', { expected: RECALLED, session: randomUUID, fields: reading(file) }),
      2.5,
    ],
  ]
}

/** Every hook but the session's start, each with its target against bare Node. */
const turnHooks = (place: Workplace): [name: string, hook: Hook, target: number][] => [
  ['`stop` hook', hook(place, 'stop'), 1.5],
  ['`stop` hook that queues a capture', hook(place, 'stop', { session: randomUUID }), 1.5],
  ['`session-end` hook', hook(place, 'session-end'), 1.5],
  ...recallHooks(place),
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
  yield compare(`\`session-start\` with no brief prepared${at(10_000)}`, startUnprepared(large), bareNode(large), PAIRS)
  yield compare('`session-start`, at 10,000 against 10', start(large), start(small), PAIRS, 1.2)
  yield peakOfHooks(large, at(10_000))
  yield firstBrief(top, 10_000, 3, 8)
}
