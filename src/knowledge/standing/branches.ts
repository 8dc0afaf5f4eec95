import { type Branches, groupBranches, listBranches } from '../../git/branches.ts'
import { listMerges } from '../../git/merges.ts'
import { reachedFrom } from '../../git/reach.ts'
import { hasOwnCommits } from '../../git/reflog.ts'
import type { Clone } from '../../memory/clone.ts'
import { findMerge } from './find-merge.ts'

export const memoryBranchOf = ({ config }: Clone): string => config['memory.remote_ref'].replace('refs/heads/', '')

/** Without the memory's own branch. */
export function codeBranches(clone: Clone, listed = listBranches(clone.repo)): Branches {
  const branches = groupBranches(listed)
  branches.tips.delete(memoryBranchOf(clone))
  return branches
}

interface BranchWork {
  branch: string
  /** When the work was done. An earlier merge of a branch with the same name does not count. */
  time: string
  /** Its commits' subjects, or texts that quote them, by which a squash is known. */
  subjects?: readonly string[]
}

export interface BranchFate {
  /** `unknown`: this clone lacks the branch, and nothing on the main branch speaks of it. */
  fate: 'main' | 'merged' | 'open' | 'unknown'
  /** The merge or the squash, where a message tells. */
  commit?: string
}

/** What became of the work on each branch, in the same order. */
export function branchFates(clone: Clone, works: readonly BranchWork[]): BranchFate[] {
  if (works.length === 0) return []
  const { repo } = clone
  const { tips, main = '' } = codeBranches(clone)
  const mainTips = tips.get(main) ?? []
  const merges = listMerges(repo, mainTips, Math.min(...works.map(({ time }) => Date.parse(time))))
  const inMain = reachedFrom(repo, mainTips, [...new Set(works.flatMap(({ branch }) => tips.get(branch) ?? []))])
  return works.map(({ branch, time, subjects = [] }): BranchFate => {
    if (branch === main) return { fate: 'main' }
    const merge = findMerge(merges, {
      branch,
      since: Date.parse(time),
      texts: () => subjects,
      shareOfFiles: () => undefined,
    })
    if (merge) return { fate: 'merged', commit: merge.commit }
    const own = tips.get(branch)
    if (!own) return { fate: 'unknown' }
    // The main branch also reaches the tip of a branch that has no commit yet.
    return { fate: own.every((tip) => inMain.has(tip)) && hasOwnCommits(repo, branch) ? 'merged' : 'open' }
  })
}
