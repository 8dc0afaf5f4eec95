/** What comes before and after, and is not timed. */
interface Around {
  prepare?(): void
  finish?(): void
}

/** Timed by the clock. */
export interface Work extends Around {
  run(): unknown
}

/** It reports its own processor time. */
export interface CpuWork extends Around {
  cpuMs(): number
}

type Timed = Work | CpuWork

export interface Result {
  work: string
  figure: number
  unit: string
  target?: number
  /** The times behind a ratio. */
  detail?: string
}

export function secondsOf(run: () => unknown): number {
  const started = performance.now()
  run()
  return (performance.now() - started) / 1000
}

function time(work: Timed): number {
  work.prepare?.()
  const elapsed = 'cpuMs' in work ? work.cpuMs() : 1000 * secondsOf(work.run)
  work.finish?.()
  return elapsed
}

const median = (values: readonly number[]) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN

/** For a quick look, fewer pairs than a row asks for. */
export const limits = { pairs: Number.POSITIVE_INFINITY }

/** Runs pairs side by side, after one pair to warm up, and gives the median of a figure for each pair. */
function inPairs(work: Timed, baseline: Timed, pairs: number, figureOf: (own: number, base: number) => number) {
  const times = Array.from(
    { length: Math.min(pairs, limits.pairs) + 1 },
    () => [time(baseline), time(work)] as const,
  ).slice(1)
  const milliseconds = (side: 0 | 1) => Math.round(median(times.map((pair) => pair[side])))
  const figure = median(times.map(([base, own]) => figureOf(own, base)))
  return { figure, detail: `${milliseconds(1)} ms against ${milliseconds(0)} ms` }
}

export function compare(name: string, work: Timed, baseline: Timed, pairs: number, target?: number): Result {
  return { work: name, unit: '×', target, ...inPairs(work, baseline, pairs, (own, base) => own / base) }
}

export function difference(name: string, work: Timed, baseline: Timed, pairs: number, target: number): Result {
  return { work: name, unit: ' ms', target, ...inPairs(work, baseline, pairs, (own, base) => own - base) }
}

export function row({ work, figure, unit, target, detail = '' }: Result): string {
  const goal = target === undefined ? '' : `${target}${unit}${figure > target ? ', missed' : ''}`
  return `| ${work} | ${figure.toFixed(figure < 20 ? 2 : 0)}${unit} | ${goal} | ${detail} |`
}

/** A measurement of something that failed to happen would mean nothing. */
export function expectIn(output: string, expected: string): void {
  if (!output.includes(expected)) throw new Error(`Expected "${expected}" in: ${output.slice(0, 500)}`)
}
