import type { Repo } from './repo.ts'
import { linesOf, tryGit } from './run.ts'

/** A move of this work tree's HEAD. */
export interface Move {
  to: string
  /** In the reflog's words, such as `commit (amend): …` or `cherry-pick: …`. */
  how: string
}

/** The last moves, newest first. */
function readMoves(repo: Repo, count: number): Move[] {
  const args = ['log', '--walk-reflogs', '--no-show-signature', `--max-count=${count}`, '--format=%H %gs', 'HEAD', '--']
  return linesOf(tryGit(repo, args)).map((line) => {
    const [to = '', ...words] = line.split(' ')
    return { to, how: words.join(' ') }
  })
}

const SEARCHED_FOR_A_COMMIT = 1000

/** The move that first came to the commit, and then the ones before it. Empty if the reflog has none. */
export function movesUpTo(repo: Repo, id: string): Move[] {
  const moves = readMoves(repo, SEARCHED_FOR_A_COMMIT)
  const first = moves.findLastIndex(({ to }) => to === id)
  return first < 0 ? [] : moves.slice(first)
}

/**
 * The reflog's words for the last move of HEAD between these commits: '' if it has no such move, and undefined if the
 * work tree keeps no reflog. With no `from`, only the first commit of a branch counts.
 */
export function reasonForMove(repo: Repo, from: string | undefined, to: string): string | undefined {
  const moves = readMoves(repo, SEARCHED_FOR_A_COMMIT)
  const isMatch = (move: Move, index: number) =>
    move.to === to && (from ? moves[index + 1]?.to === from : move.how.startsWith('commit (initial)'))
  return moves.length > 0 ? (moves.find(isMatch)?.how ?? '') : undefined
}

/** What the reflog remembers of a branch that was left. */
export interface Departure {
  tip: string
  hadCommits: boolean
}

const SEARCHED_FOR_DEPARTURES = 2000

/** By the name that each branch had when this work tree last left it. */
export function readDepartures(repo: Repo): Map<string, Departure> {
  const departures = new Map<string, Departure>()
  const worked = new Set<string>()
  let on: { tip?: string; committed?: boolean } = {}
  for (const { to, how } of readMoves(repo, SEARCHED_FOR_DEPARTURES).reverse()) {
    const left = /^checkout: moving from (\S+) to \S+$/.exec(how)?.[1]
    const renamed = /^Branch: renamed refs\/heads\/(\S+) to/.exec(how)?.[1]
    const branch = left ?? renamed
    if (branch && (on.committed || renamed)) worked.add(branch)
    if (branch && on.tip) departures.set(branch, { tip: on.tip, hadCommits: worked.has(branch) })
    on = { tip: to, committed: !left && (on.committed || /^(commit|cherry-pick|merge|pull|rebase)/.test(how)) }
  }
  return departures
}

const movesOfBranch = (repo: Repo, branch: string, format: string): string[] =>
  linesOf(
    tryGit(repo, [
      ...['log', '--walk-reflogs', '--no-show-signature', `--max-count=${SEARCHED_FOR_DEPARTURES}`],
      ...[`--format=${format}`, `refs/heads/${branch}`, '--'],
    ]),
  )

/** Whether something was committed on the local branch, as far as its reflog remembers. */
export const hasOwnCommits = (repo: Repo, branch: string): boolean =>
  movesOfBranch(repo, branch, '%gs').some((how) => /^(commit|cherry-pick)/.test(how))

/** The commits that the local branch has been at. */
export const formerTips = (repo: Repo, branch: string): string[] => [...new Set(movesOfBranch(repo, branch, '%H'))]
