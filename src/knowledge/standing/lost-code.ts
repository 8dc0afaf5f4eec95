import { firstChanges, namesInCode, PROSE, readCodeFiles } from '../../git/code-search.ts'
import { wasDeleted } from '../../git/file-history.ts'
import { existingCommits, reachedFrom } from '../../git/reach.ts'
import type { Repo } from '../../git/repo.ts'
import { DAY_MS } from '../../util/time.ts'
import { type Citations, citationsOf } from './citations.ts'

/**
 * Finds what a decision cites that the code had when the work was done, and has no longer. A name that the code
 * never had is no loss: it may be another tool's, or the very thing that the decision removed.
 */

export interface Citing {
  text: string
  files: string[]
  /** A commit that had the work, if one is known. */
  baseline?: string
  startedAt: string
}

interface Trace extends Citations {
  citing: Citing
  /** Where its names are likely to be. */
  files: string[]
}

const FILES_READ = 20

function traceOf(citing: Citing): Trace {
  const cited = citationsOf(citing.text, citing.files)
  const hasNames = cited.symbols.length + cited.words.length > 0
  const likely = hasNames ? [...new Set([...cited.paths, ...citing.files])] : []
  return {
    ...cited,
    citing,
    files: likely.filter((file) => !PROSE.test(file) && !file.includes('\n')).slice(0, FILES_READ),
  }
}

/** Keeps of a trace's citations those that the commits have, or those that they lack. */
function sifter(repo: Repo, traces: readonly Trace[], commitsOf: (trace: Trace) => string[]) {
  const places = (trace: Trace, paths: readonly string[]) =>
    commitsOf(trace).flatMap((commit) => paths.map((path) => `${commit}:${path}`))
  const texts = readCodeFiles(repo, [
    ...new Set(traces.flatMap((each) => places(each, [...each.paths, ...each.files]))),
  ])
  return (trace: Trace, isPresent: boolean): Trace => {
    const code = places(trace, trace.files).map((place) => texts.get(place) ?? '')
    const has = (name: string) => code.some((text) => text.includes(name))
    return {
      ...trace,
      paths: trace.paths.filter((path) => places(trace, [path]).some((place) => texts.has(place)) === isPresent),
      symbols: trace.symbols.filter((name) => has(name) === isPresent),
      words: trace.words.filter((name) => (has(name) || has(name.toLowerCase())) === isPresent),
    }
  }
}

const isOpen = ({ paths, symbols, words }: Trace) => paths.length + symbols.length + words.length > 0

/** For each, in the same order. Undefined for one that could not be settled before the deadline. */
export function findLostCode(
  repo: Repo,
  head: string,
  all: readonly Citing[],
  deadline: number,
): (string[] | undefined)[] {
  const timeLeft = () => Math.max(1, deadline - Date.now())
  const traces = all.map(traceOf).filter(isOpen)
  const today = sifter(repo, traces, () => [head])
  const missing = traces.map((trace) => today(trace, false)).filter(isOpen)

  // A branch that began before the work was merged lacks its code, and has lost nothing.
  const named = existingCommits(repo, [...new Set(missing.flatMap(({ citing }) => citing.baseline ?? []))])
  const inHistory = reachedFrom(repo, [head], named)
  const unsettled = new Set<Citing>()
  function baselinesOf({ citing, paths, files }: Trace): string[] {
    if (citing.baseline) return inHistory.has(citing.baseline) ? [citing.baseline] : []
    const isWorthAsking = paths.length + files.length > 0 && Date.now() < deadline
    const found = isWorthAsking ? firstChanges(repo, head, [...paths, ...files], citing.startedAt, timeLeft()) : []
    if (Date.now() >= deadline) unsettled.add(citing)
    return found
  }
  const baselines = new Map(missing.map((trace) => [trace.citing, baselinesOf(trace)]))
  const then = sifter(repo, missing, ({ citing }) => baselines.get(citing) ?? [])
  const lost = missing.map((trace) => {
    const [baseline] = baselines.get(trace.citing) ?? []
    if (trace.files.length > 0 || !baseline || baseline === head) return then(trace, true)
    // With no files to go by, the whole of the code is searched.
    const symbols = namesInCode(repo, baseline, trace.symbols, timeLeft())
    if (!symbols) unsettled.add(trace.citing)
    return { ...then(trace, true), symbols: symbols ?? [] }
  })

  const moved = namesInCode(
    repo,
    head,
    [...new Set(lost.flatMap(({ symbols, words }) => [...symbols, ...words]))],
    timeLeft(),
  )
  const gone = new Map(
    lost.filter(isOpen).map(({ citing, paths, symbols, words }) => {
      const since = new Date(Date.parse(citing.startedAt) - DAY_MS).toISOString()
      const deleted = paths.filter((path) => wasDeleted(repo, head, path, since))
      return [citing, moved && [...deleted, ...[...symbols, ...words].filter((name) => !moved.includes(name))]]
    }),
  )
  return all.map((citing) => (unsettled.has(citing) ? undefined : gone.has(citing) ? gone.get(citing) : []))
}
