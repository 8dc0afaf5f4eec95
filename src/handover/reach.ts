import type { Branches } from '../git/branches.ts'
import { readCommits } from '../git/commits.ts'
import { existingCommits, reachedFrom, wasCopiedInto } from '../git/reach.ts'
import { isAncestor } from '../git/refs.ts'
import { branchFates } from '../knowledge/standing/branches.ts'
import type { Clone } from '../memory/clone.ts'

/** How much of a branch's work the main branch has. */
export type Reach = 'none' | 'part' | 'all'

export interface BranchWork {
  branch: string
  startedAt: string
  /** When the last session that changed something began. */
  lastStartedAt: string
  /** Texts that may quote its commits' subjects. */
  subjects: readonly string[]
  /** The commits that are linked to its sessions, and those of the last session that has any. */
  commits: readonly string[]
  lastCommits: readonly string[]
}

/** A merge counts for all of the work only if it came after the branch's last commit, or without one its last session's start. */
export function reachOf(clone: Clone, { tips, main = '' }: Branches, works: readonly BranchWork[]): Reach[] {
  const { repo } = clone
  const mainTips = tips.get(main) ?? []
  const tipsOf = ({ branch }: BranchWork) => tips.get(branch) ?? []
  const asked = existingCommits(repo, [...new Set(works.flatMap((work) => [...tipsOf(work), ...work.commits]))])
  const inMain = reachedFrom(repo, mainTips, asked)
  const aheadOf = (work: BranchWork) => tipsOf(work).filter((tip) => !inMain.has(tip))
  const ahead = readCommits(repo, works.flatMap(aheadOf))

  const sinceStart = works.map(({ branch, startedAt, subjects }) => ({ branch, time: startedAt, subjects }))
  const sinceLastCommit = works.map((work) => {
    const commits = aheadOf(work).flatMap((tip) => ahead.get(tip) ?? [])
    const time =
      commits.length > 0
        ? Math.max(Date.parse(work.startedAt), ...commits.map(({ committedAt }) => committedAt))
        : Date.parse(work.lastStartedAt)
    const subjects = [...work.subjects, ...commits.map(({ subject }) => subject)]
    return { branch: work.branch, time: new Date(time).toISOString(), subjects }
  })
  const isMerged = branchFates(clone, [...sinceStart, ...sinceLastCommit]).map(({ fate }) => fate === 'merged')

  return works.map((work, at) => {
    if (isMerged[works.length + at]) return 'all'
    const some = isMerged[at] || work.commits.some((commit) => inMain.has(commit)) ? 'part' : 'none'
    const own = aheadOf(work)
    if (own.length === 0) return work.lastCommits.some((commit) => inMain.has(commit)) ? 'all' : some
    const isCopied = (tip: string) => mainTips.some((mainTip) => wasCopiedInto(repo, mainTip, tip))
    // A local branch may be behind the copy that a teammate finished and squashed.
    const newest = own.filter((tip) => !own.some((other) => other !== tip && isAncestor(repo, tip, other)))
    return newest.every(isCopied) ? 'all' : some
  })
}
