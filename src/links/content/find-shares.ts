import { type Commit, sinceOption, walkCommits } from '../../git/commits.ts'
import { readDiffs } from '../../git/line-diff.ts'
import type { Repo } from '../../git/repo.ts'
import { uniqueBy } from '../../util/collections.ts'
import { Committed } from './committed.ts'
import { hashed } from './hashed.ts'
import { periodOf, type Share, sharesOf } from './match.ts'
import { mayConcern, nameOf, type Work } from './work.ts'

/** Reads commits' diffs, and matches them with the sessions' edits. */

export interface Finding {
  commit: Commit
  /** The largest first. Empty if no session had a part in it. */
  shares: Share[]
}

interface Search {
  /** The commits to give findings for. The others only show what was committed already. By default, all. */
  wanted?: ReadonlySet<string>
  /** The session that ran the wanted commit. */
  committer?: string
}

/** Bounds the diffs that are in memory at once. */
const FILES_PER_READ = 500
/** More are vendored or generated, and their diff could fill the memory. */
const MAX_FILES = 2000
const MAX_ANCESTORS = 300
const MAX_TIPS = 200

function* inChunks(commits: readonly Commit[]): Generator<Commit[]> {
  let [chunk, files]: [Commit[], number] = [[], 0]
  for (const commit of commits) {
    chunk.push(commit)
    files += commit.files.length
    if (files < FILES_PER_READ) continue
    yield chunk
    ;[chunk, files] = [[], 0]
  }
  yield chunk
}

const timesOf = ({ edits }: Work) => [...edits.values()].flat().map(({ at }) => at)

/** The commits must come parents first, and `committed` must have seen those before them. */
export function searchCommits(
  repo: Repo,
  commits: readonly Commit[],
  works: readonly Work[],
  committed: Committed,
  { wanted, committer }: Search = {},
): Finding[] {
  const spans = works.map((work) => ({ work, times: timesOf(work) }))
  const names = wanted && new Set(commits.flatMap(({ id, files }) => (wanted.has(id) ? files.map(nameOf) : [])))
  function worksFor(commit: Commit): Work[] {
    if (commit.files.length > MAX_FILES || (names && !commit.files.some((file) => names.has(nameOf(file))))) return []
    const [from, to] = periodOf(commit)
    return spans
      .filter(({ work, times }) => times.some((at) => at >= from && at <= to) && mayConcern(work, commit.files))
      .map(({ work }) => work)
  }
  return [...inChunks(commits)].flatMap((chunk) => {
    const candidates = new Map(chunk.map((commit) => [commit.id, worksFor(commit)]))
    const diffs = readDiffs(
      repo,
      [...candidates].flatMap(([id, some]) => (some.length > 0 ? id : [])),
    )
    return chunk.flatMap((commit): Finding | [] => {
      const diff = hashed(diffs.get(commit.id) ?? [])
      const some = candidates.get(commit.id) ?? []
      const isWanted = wanted?.has(commit.id) ?? true
      const shares =
        isWanted && some.length > 0 ? sharesOf({ commit, diff, taken: committed.before(commit), committer }, some) : []
      committed.add(commit, diff)
      return isWanted ? { commit, shares } : []
    })
  })
}

/** For a few commits. It looks back over their ancestors by itself. */
export function findShares(
  repo: Repo,
  commits: readonly Commit[],
  all: readonly Work[],
  committer?: string,
): Finding[] {
  const works = all.filter((work) => commits.some(({ files }) => mayConcern(work, files)))
  if (works.length === 0) return commits.map((commit) => ({ commit, shares: [] }))
  const firstEdit = works.flatMap(timesOf).reduce((first, at) => Math.min(first, at), Date.now())
  const since = Math.max(firstEdit, Math.min(...commits.map((commit) => periodOf(commit)[0])))
  const limits = ['--topo-order', '--reverse', `--max-count=${MAX_ANCESTORS + commits.length}`, sinceOption(since)]
  const history = walkCommits(repo, [...limits, ...commits.slice(0, MAX_TIPS).map(({ id }) => id)])
  const wanted = new Set(commits.map(({ id }) => id))
  const searched = uniqueBy([...history, ...commits], ({ id }) => id)
  return searchCommits(repo, searched, works, new Committed(), { wanted, committer })
}

/** By commit. Undefined says that the session wrote none of it. */
export const sharesOfSession = (findings: readonly Finding[], session: string): Map<string, Share | undefined> =>
  new Map(findings.map(({ commit, shares }) => [commit.id, shares.find((share) => share.session === session)]))
