import { readDiffs } from '../git/line-diff.ts'
import { type BranchRecord, linesOfBranch } from '../memory/branch-records.ts'
import type { LinkEvent } from '../memory/links.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { groupBy } from '../util/collections.ts'
import { linesByPosition, linesByText } from './carry-lines.ts'

/** A commit that takes over the links of others. */
export interface Carry {
  from: readonly string[]
  to: string
  via: 'rewrite' | 'cherry-pick' | 'squash'
  /** For a squash that was known by a branch's fingerprint. */
  record?: BranchRecord
  /** It has only some of their lines, so a session whose lines it lacks stays behind. */
  mayBePart?: boolean
}

/** The links that these carries make of those among `sources`, with their lines where the new commits have them. */
export function carriedLinks<Link extends Pick<LinkEvent, 'commit' | 'session' | 'data'>>(
  memory: Snapshot,
  sources: readonly Link[],
  carries: readonly Carry[],
): Link[] {
  const linksOf = groupBy(sources, ({ commit }) => commit)
  const moves = carries.flatMap((carry) =>
    carry.from.flatMap((commit) => linksOf.get(commit) ?? []).map((link) => ({ link, ...carry })),
  )
  const withLines = moves.filter(({ link }) => link.data.lines?.length)
  const diffs = readDiffs(memory.repo, [...new Set(withLines.flatMap(({ link, to }) => [link.commit, to]))])

  function linesAfter({ link, from, to, record }: (typeof moves)[number]) {
    const { lines } = link.data
    const [before, after] = [diffs.get(link.commit), diffs.get(to)]
    if (!lines?.length || !after) return lines?.length === 0 ? lines : undefined
    // A filter may leave a replace ref, through which git shows the new commit under the old one's id.
    const isOriginal = before && lines.every(({ path }) => before.some((file) => file.path === path))
    if (isOriginal) return linesByText(lines, before, after)
    const whole = record ? linesOfBranch(memory, record, link.session) : from.length === 1 ? lines : undefined
    return whole ? linesByPosition(whole, after) : before && linesByText(lines, before, after)
  }
  return moves.flatMap((move) => {
    const { link, to, via, mayBePart } = move
    const lines = linesAfter(move)
    if (mayBePart && link.data.lines?.length && lines?.length === 0) return []
    return { ...link, commit: to, data: { ...link.data, via, from: link.commit, matched: undefined, lines } }
  })
}
