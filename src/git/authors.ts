import { uniqueBy } from '../util/collections.ts'
import { sinceOption } from './commits.ts'
import type { Repo } from './repo.ts'
import { linesOf, tryGit } from './run.ts'

export interface Author {
  name: string
  email: string
  /** When their newest commit was written. */
  lastAt: string
}

const MAX_COMMITS = 20_000

/** The authors of the newest commits among these revisions, the latest first. */
export function listAuthors(
  repo: Repo,
  revisions: readonly string[],
  { most = MAX_COMMITS, since = 0 } = {},
): Author[] {
  const options = ['--no-merges', `--max-count=${most}`, sinceOption(since), '--format=%an%x00%ae%x00%at']
  const commits = linesOf(tryGit(repo, ['rev-list', ...options, ...revisions, '--'])).flatMap((line) => {
    const [name = '', email, seconds] = line.split('\0')
    return email === undefined ? [] : { name, email, time: new Date(Number(seconds) * 1000).getTime() || 0 }
  })
  const latest = uniqueBy(
    commits.sort((a, b) => b.time - a.time),
    ({ name, email }) => `${name}\0${email}`,
  )
  return latest.map(({ name, email, time }) => ({ name, email, lastAt: new Date(time).toISOString() }))
}
