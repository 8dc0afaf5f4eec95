import type { Repo } from './repo.ts'
import { git, tryGit } from './run.ts'

export interface Branches {
  /** The tips of each branch, here and on the remotes. */
  tips: Map<string, string[]>
  /** The branch that work is merged into, where one can be told. */
  main?: string
}

const USUAL_MAIN = ['main', 'master', 'trunk', 'develop']
const nameOf = (ref: string) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '')

export function readBranches(repo: Repo): Branches {
  const tips = new Map<string, string[]>()
  let main: string | undefined
  const listing = git(repo, [
    'for-each-ref',
    '--format=%(objectname) %(refname) %(symref)',
    'refs/heads',
    'refs/remotes',
  ])
  for (const line of listing.split('\n').filter(Boolean)) {
    const [tip = '', ref = '', target] = line.split(' ')
    if (ref === 'refs/remotes/origin/HEAD' && target) main = nameOf(target)
    if (!target) tips.set(nameOf(ref), [...(tips.get(nameOf(ref)) ?? []), tip])
  }
  return { tips, main: main ?? USUAL_MAIN.find((name) => tips.has(name)) }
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
