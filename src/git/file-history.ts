import { UserError } from '../util/errors.ts'
import { longRead } from './long-read.ts'
import type { Repo } from './repo.ts'
import { asLines, fieldsOf, git, linesOf, tryGit } from './run.ts'

/** The history of the user's code. Paths are relative to the top of the work tree. */

interface CodeCommit {
  id: string
  author: string
  /** ISO, in the author's zone. */
  time: string
  subject: string
}

// The user's settings could add a signature's text or a note to the output.
const LOG = ['-c', 'log.showSignature=false', 'log', '--no-notes', '--no-color', '--encoding=UTF-8', '-z']

export function describeCommits(repo: Repo, commits: readonly string[]): CodeCommit[] {
  if (commits.length === 0) return []
  const output = git(repo, [...LOG, '--no-walk=unsorted', '--stdin', '--format=%H%x00%aN%x00%aI%x00%s'], {
    input: asLines(commits),
  })
  const fields = fieldsOf(output)
  return Array.from({ length: fields.length / 4 }, (_, at) => {
    const [id = '', author = '', time = '', subject = ''] = fields.slice(at * 4, at * 4 + 4)
    return { id, author, time, subject }
  })
}

/** The commits of a range such as `main..HEAD`, newest first. */
export async function commitsOfRange(repo: Repo, range: string): Promise<string[]> {
  const { output: listed } = await longRead(repo, ['rev-list', '--end-of-options', range, '--'])
  if (listed === undefined)
    throw new UserError(`"${range}" is not a range of commits here.`, { hint: 'For example: main..HEAD' })
  return linesOf(listed)
}

/** The commits that changed a path, newest first, and every name that it has had. */
export async function historyOf(
  repo: Repo,
  path: string,
  tip = 'HEAD',
): Promise<{ commits: string[]; names: string[] }> {
  const { output = '' } = await longRead(repo, [...LOG, '--follow', '--name-only', '--format=%x01%H', tip, '--', path])
  const fields = output
    .split('\0')
    .map((field) => field.replace(/^\n/, ''))
    .filter(Boolean)
  return {
    commits: fields.flatMap((field) => (field.startsWith('\x01') ? field.slice(1) : [])),
    names: [...new Set([path, ...fields.filter((field) => !field.startsWith('\x01'))])],
  }
}

/** The last commit that changed a path, if any has. */
export const lastChangeOf = (repo: Repo, path: string): CodeCommit | undefined =>
  describeCommits(repo, linesOf(tryGit(repo, ['rev-list', '--max-count=1', 'HEAD', '--', path])))[0]

const SEARCH_DEADLINE_MS = 500

/** Whether a commit since that time deleted the file, rather than renamed it. */
export function wasDeleted(repo: Repo, tip: string, path: string, since: string): boolean {
  const search = ['rev-list', '--max-count=1', `--since=${since}`, tip, '--', path]
  const last = tryGit(repo, search, { timeoutMs: SEARCH_DEADLINE_MS })
  const deleted =
    last && tryGit(repo, ['diff-tree', '-r', '-z', '-M', '--no-commit-id', '--name-only', '--diff-filter=D', last])
  return fieldsOf(deleted || '').includes(path)
}
