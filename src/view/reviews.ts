import { groupBranches, isTrunk, listBranches } from '../git/branches.ts'
import { walkCommits } from '../git/commits.ts'
import { reachedFrom } from '../git/reach.ts'
import { type History, historyAt } from '../knowledge/history.ts'
import { branchFates, memoryBranchOf } from '../knowledge/standing/branches.ts'
import type { Clone } from '../memory/clone.ts'
import type { Decision } from '../memory/decisions.ts'
import { hasMemory, outlineOf } from '../review/branch/outline.ts'
import { type Ends, endsOfLanded, readRange } from '../review/branch/range.ts'
import { knownDecisions, reviewOf } from '../review/branch/review.ts'
import { uniqueBy } from '../util/collections.ts'
import { compareText } from '../util/text.ts'
import { redactedLine } from '../workflow/context.ts'
import type { BranchReview } from './model.ts'

/** Each review takes several runs of git, so the page has only the latest. */
const MAX_BRANCHES = 12
const MAX_LANDED = 8
const MAIN_COMMITS_SEARCHED = 200

/** The branches that main lacks, and the pull requests that it took last. */
function latestWork(clone: Clone): { ends: Ends; name: string }[] {
  const { repo } = clone
  const branches = listBranches(repo).filter(({ name }) => name !== memoryBranchOf(clone))
  const { main = '', tips } = groupBranches(branches)
  const bases = tips.get(main) ?? []
  if (bases.length === 0) return []
  const side = uniqueBy(branches, ({ name }) => name).filter((branch) => !isTrunk(branch))
  const merged = reachedFrom(
    repo,
    bases,
    side.map(({ tip }) => tip),
  )
  const unmerged = side.filter(({ tip }) => !merged.has(tip)).slice(0, MAX_BRANCHES)
  const landed = walkCommits(repo, ['--first-parent', `--max-count=${MAIN_COMMITS_SEARCHED}`, ...bases])
    .filter(({ parents, subject }) => parents.length > 1 || /\(#\d+\)$/.test(subject))
    .slice(0, MAX_LANDED)
  return [
    ...unmerged.map(({ name, tip }) => ({ name, ends: { label: name, head: tip, bases, branch: name, isOpen: true } })),
    ...landed.map((commit) => {
      const ends = endsOfLanded(commit)
      return { name: ends.branch ?? redactedLine(clone, commit.subject), ends }
    }),
  ]
}

export async function branchReviews({ clone, memory }: History, all: readonly Decision[]): Promise<BranchReview[]> {
  const work = await Promise.all(
    latestWork(clone).map(async ({ ends, name }) => ({ name, range: await readRange(clone.repo, ends) })),
  )
  const history = historyAt(
    clone,
    memory,
    work.flatMap(({ range }) => range.commits.map(({ id }) => id)),
  )
  const known = knownDecisions(memory, all)
  const reviews: BranchReview[] = []
  for (const { name, range } of work) {
    const last = range.commits.at(-1)
    const review = last && (await reviewOf(history, range, known))
    if (!review || !hasMemory(review)) continue
    // Earlier decisions and rules alone are a warning, which comes too late for work that has landed.
    if (!range.isOpen && review.sessions.length + review.decisions.length + review.workflows.length === 0) continue
    const time = new Date(last.committedAt).toISOString()
    // A branch that was squashed into main still has commits that main lacks.
    const [fate] = range.isOpen ? branchFates(clone, [{ branch: name, time, subjects: [last.subject] }]) : []
    const { summary, parts } = outlineOf(review)
    reviews.push({ id: range.label, name, isMerged: !fate || fate.fate === 'merged', time, summary, parts })
  }
  return reviews.sort((a, b) => Number(a.isMerged) - Number(b.isMerged) || compareText(b.time, a.time))
}
