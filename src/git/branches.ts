import { isMainName, isTrunkName, likeliestMain } from '../util/trunks.ts'
import type { Repo } from './repo.ts'
import { git, linesOf, tryGit } from './run.ts'

export interface Branch {
  /** Without the remote's name. */
  name: string
  tip: string
  isRemote: boolean
  /** A remote's HEAD names it, or the repository began on it. */
  isDefault: boolean
}

/** The branch that got the repository's first commit, while its reflog remembers that. */
function firstBranch(repo: Repo): string | undefined {
  const args = [
    'log',
    '--walk-reflogs',
    '--no-show-signature',
    '--branches',
    '--grep-reflog=^commit (initial)',
    '--basic-regexp',
    '--format=%gD',
  ]
  return linesOf(tryGit(repo, args)).at(-1)?.replace(/@\{.*/, '')
}

/** Local and remote-tracking branches, the last committed to first. */
export function listBranches(repo: Repo): Branch[] {
  const format = '--format=%(refname) %(objectname) %(symref)'
  const rows = git(repo, ['for-each-ref', '--sort=-committerdate', format, 'refs/heads', 'refs/remotes'])
    .split('\n')
    .map((line) => line.split(' '))
  const nameOf = (ref: string) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '')
  const heads = rows.filter(([ref = '', , target]) => target && /^refs\/remotes\/.+\/HEAD$/.test(ref))
  const head = heads.find(([ref]) => ref === 'refs/remotes/origin/HEAD') ?? heads[0]
  const hasUsualName = likeliestMain((name) => rows.some(([ref = '']) => nameOf(ref) === name))
  const main = head?.[2] ?? (hasUsualName ? undefined : firstBranch(repo))
  return rows.flatMap(([ref = '', tip, target]) => {
    const name = nameOf(ref)
    return tip && !target
      ? { name, tip, isRemote: ref.startsWith('refs/remotes/'), isDefault: name === nameOf(main ?? '') }
      : []
  })
}

export interface Branches {
  /** The tips of each branch, here and on the remotes. */
  tips: Map<string, string[]>
  /** The branch that work is merged into, where one can be told. */
  main?: string
}

type NamedBranch = Pick<Branch, 'name' | 'isDefault'>

/** A branch that is itself merged nowhere. */
export const isMain = ({ name, isDefault }: NamedBranch): boolean => isDefault || isMainName(name)

/** A branch that others are merged into. */
export const isTrunk = ({ name, isDefault }: NamedBranch): boolean => isDefault || isTrunkName(name)

export function groupBranches(branches: readonly Branch[]): Branches {
  const tips = new Map<string, string[]>()
  for (const { name, tip } of branches) tips.set(name, [...(tips.get(name) ?? []), tip])
  return { tips, main: branches.find(({ isDefault }) => isDefault)?.name ?? likeliestMain((name) => tips.has(name)) }
}
