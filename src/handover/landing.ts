import { treeOf } from '../git/history.ts'
import { isAncestor, readRef } from '../git/refs.ts'
import type { Repo } from '../git/repo.ts'
import { type BranchMove, clashesWithBranch, isBranchName, isCheckedOut, isKeptBy } from '../git/work/branch.ts'
import { mergedTree, type Work, workIn } from '../git/work/snapshot.ts'
import type { Head } from '../git/work-tree.ts'
import type { Handover } from '../memory/handovers.ts'
import { MEMORY_REF } from '../memory/paths.ts'
import { UserError } from '../util/errors.ts'

/** Where a handover's work is to go in this clone. */
interface Landing extends BranchMove {
  work: Work
  /** Why it is not just as the sender had it. */
  note?: string
}

export const refusal = (cause: string, hint: string): UserError =>
  new UserError(`${cause}\nNothing was changed, and the handover still waits.`, { hint })

const OTHER_BRANCH_HINT = 'To restore it as it was, on a branch of its own: baton pickup --branch NEW-NAME'

const isUsable = (repo: Repo, branch: string) => isBranchName(repo, branch) && `refs/${branch}` !== MEMORY_REF

/** The sender's edits on top of a branch that has moved on. */
function carriedForward(repo: Repo, snapshot: string, branch: string, tip: string): Landing {
  const files = mergedTree(repo, tip, snapshot)
  // Where the branch has committed all of the work, how it was once staged no longer matters.
  const staged = files === treeOf(repo, tip) ? files : mergedTree(repo, tip, `${snapshot}^`)
  if (!files || !staged)
    throw refusal(`The handover's edits conflict with newer commits on ${branch}.`, OTHER_BRANCH_HINT)
  const note = `${branch} has moved on, so the edits were applied on top of it.`
  return { branch, from: tip, to: tip, work: { base: tip, staged, files }, note }
}

/** Where the work goes on this branch, or the reason why another branch is needed. */
function landOn(repo: Repo, head: Head, snapshot: string, branch: string): Landing | string {
  if (!isUsable(repo, branch)) return "The handover's branch name is not valid"
  if (branch !== head.branch && isCheckedOut(repo, branch)) return `${branch} is checked out in another worktree`
  if (clashesWithBranch(repo, branch)) return `The name ${branch} clashes with another branch`
  const work = workIn(repo, snapshot)
  const tip = readRef(repo, `refs/heads/${branch}`)
  if (!tip || (work.base && isAncestor(repo, tip, work.base))) return { branch, from: tip, to: work.base, work }
  if (work.base && isAncestor(repo, work.base, tip)) return carriedForward(repo, snapshot, branch, tip)
  if (isKeptBy(repo, tip, ['refs/remotes'])) return `${branch} and the handover each have commits that the other lacks`
  throw refusal(`Your ${branch} has unpushed commits that the handover lacks, and it has others.`, OTHER_BRANCH_HINT)
}

/** The sender's branch if it can be, or else one named after the handover. A branch only ever moves forward. */
export function chooseLanding(repo: Repo, head: Head, { data, branch }: Handover, asked: string | undefined): Landing {
  const { snapshot, name } = data
  if (asked !== undefined && !isUsable(repo, asked)) throw new UserError(`"${asked}" is not a valid branch name.`)
  const isAdrift = head.commit && !head.branch && !isAncestor(repo, head.commit, snapshot)
  if (head.commit && isAdrift && !isKeptBy(repo, head.commit, ['refs/heads', 'refs/remotes', 'refs/tags'])) {
    throw refusal('HEAD is detached at commits that no branch holds.', 'Keep them first: git branch NAME')
  }
  const wanted = asked ?? branch
  const first = wanted === undefined ? 'The handover was made on no branch' : landOn(repo, head, snapshot, wanted)
  if (typeof first !== 'string') return first
  const second = asked === undefined ? landOn(repo, head, snapshot, `handover-${name}`) : first
  if (typeof second === 'string') throw refusal(`${second}.`, OTHER_BRANCH_HINT)
  return { ...second, note: `${first}, so the work is on a new branch.` }
}
