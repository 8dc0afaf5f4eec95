import { lacksParents } from './history.ts'
import { DIFF, readPatches } from './patches.ts'
import { describeObjects } from './read-objects.ts'
import type { Repo } from './repo.ts'
import { asLines, git, linesOf, runGit, tryGit } from './run.ts'

export interface Commit {
  id: string
  parents: string[]
  /** Milliseconds since the epoch, though git keeps whole seconds. */
  authoredAt: number
  committedAt: number
  authorEmail: string
  committerEmail: string
  subject: string
  /** What it changes. A merge has none, nor has the commit at which a shallow clone ends. */
  files: string[]
}

const HEADER = '--format=%H%x09%P%x09%at%x09%ct%x09%ae%x09%ce%x09%s'

/** The full id of each commit, or undefined where the clone has none or several by that abbreviation. */
export const resolveIds = (repo: Repo, ids: readonly string[]): (string | undefined)[] =>
  describeObjects(
    repo,
    ids.map((id) => `${id}^{commit}`),
  ).map((found) => found?.oid)

function parseCommits(output: string): Commit[] {
  const commits: Commit[] = []
  const fields = output.split('\0').values()
  for (const field of fields) {
    if (/^\n?:/.test(field)) commits.at(-1)?.files.push(fields.next().value ?? '')
    else if (field.trim()) {
      const [id = '', parents = '', at, ct, authorEmail = '', committerEmail = '', ...subject] = field.split('\t')
      commits.push({
        id: id.trim(),
        parents: parents.split(' ').filter(Boolean),
        authoredAt: Number(at) * 1000,
        committedAt: Number(ct) * 1000,
        authorEmail,
        committerEmail,
        subject: subject.join('\t'),
        files: [],
      })
    }
  }
  return commits
}

function describe(repo: Repo, lines: readonly string[]): Commit[] {
  if (lines.length === 0) return []
  const { stdout } = runGit(repo, [...DIFF, '--always', '-z', '--encoding=UTF-8', HEADER], { input: asLines(lines) })
  return parseCommits(stdout.toString()).map((commit) =>
    commit.parents.length === 0 && lacksParents(repo, [commit.id]) ? { ...commit, files: [] } : commit,
  )
}

/** Those of the commits that this clone has, by id. */
export function readCommits(repo: Repo, ids: readonly string[]): Map<string, Commit> {
  const present = resolveIds(repo, [...new Set(ids)]).filter((id) => id !== undefined)
  return new Map(describe(repo, present).map((commit) => [commit.id, commit]))
}

/** The ids that `git rev-list` gives for these options and revisions. None if one of them is missing. */
export const listCommits = (repo: Repo, args: readonly string[]): string[] =>
  linesOf(tryGit(repo, ['rev-list', ...args, '--']))

export const walkCommits = (repo: Repo, args: readonly string[]): Commit[] => describe(repo, listCommits(repo, args))

/** The option of `listCommits` that leaves out what was committed before this time. */
export const sinceOption = (time: number): string => `--max-age=${Math.max(0, Math.floor(time / 1000))}`

export const filesBetween = (repo: Repo, base: string, tip: string): string[] =>
  describe(repo, [`${tip} ${base}`])[0]?.files ?? []

/**
 * The patch id of each commit that changes something, against its parent or against `base`, from one run of git.
 * Undefined if a partial clone lacks the files of any.
 */
export function allPatchIds(repo: Repo, ids: readonly string[], base?: string): Map<string, string> | undefined {
  if (ids.length === 0) return new Map()
  const input = readPatches(repo, ids, base)
  if (!input) return undefined
  const pairs = linesOf(tryGit(repo, ['patch-id', '--stable'], { input })).map((line) => line.split(' '))
  return new Map(pairs.map(([patch = '', id = '']) => [id, patch]))
}

/** The same, but a commit whose files a partial clone lacks is left out alone. */
export const patchIds = (repo: Repo, ids: readonly string[], base?: string): Map<string, string> =>
  allPatchIds(repo, ids, base) ?? new Map(ids.length > 1 ? ids.flatMap((id) => [...patchIds(repo, [id], base)]) : [])

/** When it was committed, in milliseconds. */
export const committedAt = (repo: Repo, commit: string): number =>
  Number(git(repo, ['rev-list', '--timestamp', '--max-count=1', commit, '--']).split(' ')[0]) * 1000
