import { listBranches } from './branch-list.ts'
import type { Repo } from './repo.ts'
import { tryGit } from './run.ts'

export interface Branches {
  /** The tips of each branch, here and on the remotes. */
  tips: Map<string, string[]>
  /** The branch that work is merged into, where one can be told. */
  main?: string
}

const USUAL_MAIN = ['main', 'master', 'trunk', 'develop']

export function readBranches(repo: Repo): Branches {
  const branches = listBranches(repo)
  const tips = new Map<string, string[]>()
  for (const { name, tip } of branches) tips.set(name, [...(tips.get(name) ?? []), tip])
  return { tips, main: branches.find(({ isDefault }) => isDefault)?.name ?? USUAL_MAIN.find((name) => tips.has(name)) }
}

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
