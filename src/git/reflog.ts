import type { Repo } from './repo.ts'
import { linesOf, tryGit } from './run.ts'

/** What the reflog remembers of a branch that was left. */
export interface Departure {
  tip: string
  hadCommits: boolean
}

const REFLOG_ENTRIES = 2000

/** By the name that each branch had when this work tree last left it. */
export function readDepartures(repo: Repo): Map<string, Departure> {
  const entries = tryGit(repo, [
    'log',
    '--walk-reflogs',
    `--max-count=${REFLOG_ENTRIES}`,
    '--no-show-signature',
    '--format=%H %gs',
    'HEAD',
    '--',
  ])
  const departures = new Map<string, Departure>()
  const worked = new Set<string>()
  let on: { tip?: string; committed?: boolean } = {}
  for (const entry of (entries ?? '').split('\n').reverse()) {
    const [, left, next] = /^\w+ checkout: moving from (\S+) to (\S+)$/.exec(entry) ?? []
    const renamed = /^\w* Branch: renamed refs\/heads\/(\S+) to/.exec(entry)?.[1]
    const branch = left ?? renamed
    if (branch && (on.committed || renamed)) worked.add(branch)
    if (branch && on.tip) departures.set(branch, { tip: on.tip, hadCommits: worked.has(branch) })
    on = {
      tip: entry.split(' ')[0],
      committed: !next && (on.committed || /^\w+ (commit|cherry-pick|merge|pull|rebase)/.test(entry)),
    }
  }
  return departures
}

const REFLOG_SEARCHED = 1000

/** A move of this work tree's HEAD. */
export interface Move {
  to: string
  /** In the reflog's words, such as `commit (amend): …` or `cherry-pick: …`. */
  how: string
}

/** The move that first came to the commit, and then the ones before it. Empty if the reflog has none. */
export function movesUpTo(repo: Repo, id: string): Move[] {
  const args = ['log', '-g', '--no-show-signature', `-${REFLOG_SEARCHED}`, '--format=%H %gs', 'HEAD', '--']
  const moves = linesOf(tryGit(repo, args)).map((line) => ({
    to: line.slice(0, id.length),
    how: line.slice(id.length + 1),
  }))
  const first = moves.findLastIndex(({ to }) => to === id)
  return first < 0 ? [] : moves.slice(first)
}
