import { allPatchIds, listCommits } from './commits.ts'
import { describeObjects } from './read-objects.ts'
import type { Repo } from './repo.ts'
import { asLines, git, linesOf, tryGit } from './run.ts'

/** Where code commits stand. Every commit is given by its full id. */

const revisions = (wanted: readonly string[], except: readonly string[]) =>
  asLines([...wanted, ...except.map((commit) => `^${commit}`)])

export function existingCommits(repo: Repo, commits: readonly string[]): string[] {
  const found = describeObjects(repo, commits)
  return commits.filter((_, at) => found[at]?.type === 'commit')
}

/** Those of the commits that the tips reach. */
export function reachedFrom(repo: Repo, tips: readonly string[], commits: readonly string[]): Set<string> {
  if (commits.length === 0) return new Set()
  const beyond = new Set(linesOf(git(repo, ['rev-list', '--stdin'], { input: revisions(commits, tips) })))
  return new Set(commits.filter((commit) => !beyond.has(commit)))
}

function messagesOf(repo: Repo, options: readonly string[], input: string): [commit: string, message: string][] {
  const output = git(repo, ['rev-list', '--stdin', '--format=%B%x00', ...options], { input })
  return [...output.matchAll(/^commit (\w+)\n([^\0]*)\0/gm)].map(([, commit = '', message = '']) => [commit, message])
}

const subjectOf = (message: string) => message.split('\n', 1)[0] ?? ''
// More would risk the limit on a command line.
const MAX_MERGE_BASE_COMMITS = 500

/** Those of the commits that the tips' history has reverted, and not restored by reverting the revert. */
export function revertedAmong(repo: Repo, tips: readonly string[], commits: readonly string[]): Set<string> {
  const undone = new Set<string>()
  if (commits.length === 0) return undone
  const base =
    commits.length <= MAX_MERGE_BASE_COMMITS ? tryGit(repo, ['merge-base', '--octopus', ...commits]) : undefined
  const search = ['--topo-order', '--basic-regexp', '--grep=This reverts commit ', '--grep=^Revert "']
  const reverts = messagesOf(repo, search, revisions(tips, linesOf(base)))
  const known = reverts.length > 0 ? [...messagesOf(repo, ['--no-walk'], revisions(commits, [])), ...reverts] : []

  // Newest first, so that a revert which was itself reverted is known to count for nothing.
  for (const [revert, message] of reverts) {
    if (undone.has(revert)) continue
    const named = [...message.matchAll(/This reverts commit ([0-9a-f]{7,64})(, reversing)?/g)]
    for (const [, target = '', ofMerge] of named) {
      const merged = ofMerge ? listCommits(repo, [`${target}^1..${target}`]) : []
      for (const [commit] of known) if (commit.startsWith(target) || merged.includes(commit)) undone.add(commit)
    }
    // A forge's revert names only the title.
    const title = named.length === 0 ? /^Revert "(.+)"/.exec(message)?.[1] : undefined
    const titled = known.filter(
      ([, other]) => subjectOf(other) === title || subjectOf(other).replace(/ \(#\d+\)$/, '') === title,
    )
    if (titled.length === 1) for (const [commit] of titled) undone.add(commit)
  }
  return new Set(commits.filter((commit) => undone.has(commit)))
}

const COMMITS_COMPARED = 300

/** Whether main has all the changes of an unmerged tip, squashed into one commit or copied one by one. */
export function wasCopiedInto(repo: Repo, main: string, tip: string): boolean {
  const base = tryGit(repo, ['merge-base', main, tip])
  if (!base) return false
  const patchesOf = (commits: string[], against?: string) => [...(allPatchIds(repo, commits, against)?.values() ?? [])]
  const since = (commit: string) =>
    linesOf(git(repo, ['rev-list', '--reverse', `${base}..${commit}`, '--'])).slice(0, COMMITS_COMPARED)
  const inMain = new Set(patchesOf(since(main)))
  return [patchesOf([tip], base), patchesOf(since(tip))].some(
    (ids) => ids.length > 0 && ids.every((id) => inMain.has(id)),
  )
}

/** The newest commit that the tip shares with any of the others. */
export const forkPoint = (repo: Repo, tip: string, others: readonly string[]): string | undefined =>
  others.length > 0 ? tryGit(repo, ['merge-base', tip, ...others]) : undefined
