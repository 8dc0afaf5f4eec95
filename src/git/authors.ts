import type { Repo } from './repo.ts'
import { linesOf, tryGit } from './run.ts'

const MAX_COMMITS = 20_000

/** The authors of the newest commits on any branch, and of those that `alsoTip` reaches. */
export function listAuthors(repo: Repo, alsoTip?: string): { name: string; email: string }[] {
  const tips = ['--branches', '--remotes', ...(alsoTip ? [alsoTip] : [])]
  const listed = linesOf(tryGit(repo, ['rev-list', `--max-count=${MAX_COMMITS}`, '--format=%an%x00%ae', ...tips, '--']))
  return [...new Set(listed)].flatMap((line) => {
    const [name = '', email] = line.split('\0')
    return email === undefined ? [] : { name, email }
  })
}
