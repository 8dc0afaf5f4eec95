import { groupBranches, isTrunk, listBranches } from '../../git/branches.ts'
import { type Commit, filesBetween, readCommits } from '../../git/commits.ts'
import { lacksParents } from '../../git/history.ts'
import { branchNamedBy, commitsBeyond } from '../../git/range.ts'
import { forkPoint, reachedFrom } from '../../git/reach.ts'
import { resolveCommit } from '../../git/refs.ts'
import type { Repo } from '../../git/repo.ts'
import { UserError } from '../../util/errors.ts'
import { isTrunkName } from '../../util/trunks.ts'

/** The two ends of what is reviewed. Commits are given by their full ids. */
export interface Ends {
  /** As the reader would type it. */
  label: string
  head: string
  /** A branch may have several tips: its own, and one for each remote. */
  bases: string[]
  /** Where it is known. A trunk is never named, since all that was ever done on it would pass for this work. */
  branch?: string
  /** The head is the tip of its branch, so what was said there since its last commit counts too. */
  isOpen: boolean
}

export interface Range extends Ends {
  /** Where the head left the bases. */
  fork?: string
  /** Oldest first, without merges. */
  commits: Commit[]
  files: string[]
  /** A shallow clone ends inside it. */
  isCutShort: boolean
}

const HINT = 'Name a branch, a merge commit, or a range such as main..HEAD.'

function commitNamed(repo: Repo, revision: string): string {
  const commit = resolveCommit(repo, revision)
  if (!commit) throw new UserError(`There is no commit or branch "${revision}" here.`, { hint: HINT })
  return commit
}

const MERGE_SUBJECT = /^Merge (?:pull request #\d+ from [^/\s]+\/(\S+)|branch '([^']+)')/

/** What a commit brought to its first parent: a merge's branch, or else the commit itself, as after a squash. */
export function endsOfLanded({ id, parents: [first, merged], subject }: Commit): Ends {
  const [, ofRequest, ofBranch] = MERGE_SUBJECT.exec(subject) ?? []
  const branch = [ofRequest, ofBranch].find((name) => name && !isTrunkName(name))
  return { label: id.slice(0, 8), head: merged ?? id, bases: first ? [first] : [], branch, isOpen: false }
}

/** From what was typed: `A..B`, a branch to set against main, or a commit that main already has. */
export function endsOf(repo: Repo, typed?: string): Ends {
  const branches = listBranches(repo)
  const { main, tips } = groupBranches(branches)
  const [, from, to] = /^(.*?)\.{2,3}(.*)$/.exec(typed ?? '') ?? [undefined, undefined, typed]
  const revision = to || 'HEAD'
  const head = commitNamed(repo, revision)
  const named = branchNamedBy(repo, revision)
  const branch = branches.find((each) => (named ? each.name === named : each.tip === head) && !isTrunk(each))?.name
  const ends = { head, branch, isOpen: branch !== undefined }
  if (from !== undefined) return { ...ends, label: typed ?? '', bases: [commitNamed(repo, from || 'HEAD')] }

  if (main === undefined) throw new UserError('This clone has no main branch to compare with.', { hint: HINT })
  const isOneCommit = !named || (named === main && typed === 'HEAD')
  if (named === main && !isOneCommit) {
    const pushed = branches.filter(({ name, isRemote }) => isRemote && name === main).map(({ tip }) => tip)
    return { ...ends, label: `${main}, not yet pushed`, bases: pushed.length > 0 ? pushed : [head] }
  }
  const bases = tips.get(main) ?? []
  const landed = isOneCommit && reachedFrom(repo, bases, [head]).size > 0 && readCommits(repo, [head]).get(head)
  return landed ? endsOfLanded(landed) : { ...ends, label: `${main}..${named ?? revision}`, bases }
}

export async function readRange(repo: Repo, ends: Ends): Promise<Range> {
  const ids = await commitsBeyond(repo, ends.head, ends.bases)
  const commits = [...readCommits(repo, ids).values()]
  const fork = forkPoint(repo, ends.head, ends.bases)
  const files = fork ? filesBetween(repo, fork, ends.head) : [...new Set(commits.flatMap((commit) => commit.files))]
  return { ...ends, fork, commits, files, isCutShort: lacksParents(repo, ids) }
}
