import type { Repo } from './repo.ts'
import { git, tryGit } from './run.ts'

export interface Branch {
  /** Without the remote's name. */
  name: string
  tip: string
  isRemote: boolean
  /** The HEAD of origin names it. */
  isDefault: boolean
}

/** Local and remote-tracking branches, the last committed to first. */
export function listBranches(repo: Repo): Branch[] {
  const format = '--format=%(refname) %(objectname) %(symref)'
  const rows = git(repo, ['for-each-ref', '--sort=-committerdate', format, 'refs/heads', 'refs/remotes'])
    .split('\n')
    .map((line) => line.split(' '))
  const nameOf = (ref: string) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '')
  const main = rows.find(([ref]) => ref === 'refs/remotes/origin/HEAD')?.[2]
  return rows.flatMap(([ref = '', tip, target]) => {
    const name = nameOf(ref)
    return tip && !target
      ? { name, tip, isRemote: ref.startsWith('refs/remotes/'), isDefault: name === nameOf(main ?? '') }
      : []
  })
}

/** The newest commit that the tip shares with any of the others. */
export const forkPoint = (repo: Repo, tip: string, others: readonly string[]): string | undefined =>
  others.length > 0 ? tryGit(repo, ['merge-base', tip, ...others]) : undefined
