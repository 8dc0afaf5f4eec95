import type { Commit } from '../../git/commits.ts'
import { readDiffs } from '../../git/line-diff.ts'
import { existingCommits, reachedFrom } from '../../git/reach.ts'
import { isAncestor } from '../../git/refs.ts'
import type { Repo } from '../../git/repo.ts'
import type { Link } from '../../memory/links.ts'
import type { Carry } from '../carry.ts'
import { hashed, tellingLines } from './hashed.ts'

/**
 * Finds the commits that hold the lines of linked commits without being built on them, whatever their patch, author
 * and date: a squash whose conflict was resolved on the forge, or a commit that a stacking tool wrote again.
 */

const MAX_ORIGINALS = 300
const MAX_FILES = 500
const ENOUGH_PART = 0.5
/** Fewer lines could be a coincidence, unless they are most of the copy too. */
const ENOUGH_LINES = 3

function holds(copy: ReadonlySet<string>, original: ReadonlySet<string>): boolean {
  const shared = [...original].filter((line) => copy.has(line)).length
  return (
    shared > 0 && shared >= ENOUGH_PART * original.size && shared >= Math.min(ENOUGH_LINES, ENOUGH_PART * copy.size)
  )
}

/** The commits must come oldest first, and have no links. */
export function findByLines(repo: Repo, links: readonly Link[], unlinked: readonly Commit[]): Carry[] {
  const commits = unlinked.filter(({ files }) => files.length <= MAX_FILES)
  const files = new Set(commits.flatMap((commit) => commit.files))
  const related = links.filter((link) => link.files.some((file) => files.has(file)))
  const present = existingCommits(repo, [...new Set(related.map(({ commit }) => commit))].slice(-MAX_ORIGINALS))
  const merged = reachedFrom(
    repo,
    commits.slice(0, 1).map(({ id }) => id),
    present,
  )
  const originals = present.filter((id) => !merged.has(id))
  const theirFiles = new Set(related.flatMap((link) => (originals.includes(link.commit) ? link.files : [])))
  const suspects = commits.filter((commit) => commit.files.some((file) => theirFiles.has(file)))

  const diffs = readDiffs(repo, [...originals, ...suspects.map(({ id }) => id)])
  const lines = new Map([...diffs].map(([id, diff]) => [id, tellingLines(hashed(diff), 'added')]))
  const linesOf = (id: string) => lines.get(id) ?? new Set<string>()
  return suspects.flatMap(({ id }): Carry | [] => {
    const from = originals.filter(
      (original) =>
        holds(linesOf(id), linesOf(original)) && !isAncestor(repo, original, id) && !isAncestor(repo, id, original),
    )
    return from.length > 0 ? { from, to: id, via: from.length > 1 ? 'squash' : 'rewrite', mayBePart: true } : []
  })
}
