import type { Commit } from '../../git/commits.ts'
import { withFolders } from '../../util/roots.ts'
import { DAY_MS } from '../../util/time.ts'
import type { WrittenLines } from '../lines.ts'
import type { Taken } from './committed.ts'
import { type HashedFile, movedLines } from './hashed.ts'
import { matchFile } from './match-file.ts'
import { type Edit, hasLines, nameOf, type Work } from './work.ts'

/** Which sessions wrote a commit, by its changed lines. Pure. */

/** One session's part in a commit. */
export interface Share {
  session: string
  /** How many of the commit's telling lines it changed, and how many there are. */
  matched: [own: number, all: number]
  /** At least one of those is long enough that another author would not have written it by chance. */
  hasProof: boolean
  lines: WrittenLines
  /** The edits that changed a file of the commit in some way that the transcript does not spell out. */
  unspelt: Edit[]
}

export interface Matched {
  commit: Commit
  diff: readonly HashedFile[]
  taken: Taken
  /** The session that is known to have run the commit. A line that it wrote is its own, whoever else wrote it. */
  committer?: string
}

/** How long an edit may wait for its commit, as in a stash or on a branch that is squashed. */
export const EDIT_LASTS_MS = 14 * DAY_MS
const NAME_LASTS_MS = DAY_MS
/** Git keeps whole seconds, and clocks differ a little. */
export const SLACK_MS = 2000

/** The times between which an edit can have gone into the commit. */
export const periodOf = ({ authoredAt, committedAt }: Commit): [from: number, to: number] => [
  Math.min(authoredAt, committedAt) - EDIT_LASTS_MS,
  committedAt + SLACK_MS,
]

/** The edits of a path. For a file that was moved after it was written, those under what may be its old path. */
function editsOf(path: string, { edits, paths }: Work, commit: Commit): Edit[] {
  const own = edits.get(path) ?? []
  if (own.some(hasLines)) return own
  // A move is recorded under both paths, with no lines.
  const oldPaths =
    own.length > 0
      ? [...edits].flatMap(([other, all]) => (all.every(hasLines) ? [] : other))
      : (paths.get(nameOf(path)) ?? []).filter((other) => !commit.files.includes(other))
  return oldPaths.flatMap((other) => edits.get(other) ?? [])
}

/** Sorts the likeliest writer last. An edit after the author's date can only have come in by an amend. */
function byLikelihood({ commit, committer }: Matched, path: string) {
  const isLate = ({ at }: Edit) => at > commit.authoredAt + SLACK_MS
  return (a: Edit, b: Edit) =>
    Number(a.path === path) - Number(b.path === path) ||
    Number(a.session === committer) - Number(b.session === committer) ||
    Number(b.isElsewhere) - Number(a.isElsewhere) ||
    Number(isLate(b)) - Number(isLate(a)) ||
    (isLate(a) ? b.at - a.at : a.at - b.at)
}

/** The last edit of the file since it was committed, if the transcript lacks that edit's lines. */
function unspeltEdit(path: string, works: readonly Work[], { commit, taken }: Matched): Edit | undefined {
  const isPending = (edit: Edit) =>
    !edit.isElsewhere &&
    edit.at <= commit.committedAt + SLACK_MS &&
    edit.at > commit.committedAt - NAME_LASTS_MS &&
    !taken.hasFile(edit, path)
  const edits = withFolders(path).flatMap((edited) => works.flatMap((work) => work.edits.get(edited) ?? []))
  const [last] = edits.filter(isPending).sort((a, b) => b.at - a.at)
  return last && !hasLines(last) && !edits.some((edit) => hasLines(edit) && isPending(edit)) ? last : undefined
}

/** Every session that has any part in the commit, the largest first. */
export function sharesOf(matched: Matched, works: readonly Work[]): Share[] {
  const { commit, diff, taken } = matched
  const [from, to] = periodOf(commit)
  const moved = movedLines(diff)
  const shares = new Map<string, Share>()
  function shareOf({ session }: Edit): Share {
    const share = shares.get(session) ?? { session, matched: [0, 0], hasProof: false, lines: new Map(), unspelt: [] }
    shares.set(session, share)
    return share
  }
  let telling = 0
  const explained = new Set<string>()
  for (const file of diff) {
    const edits = works
      .flatMap((work) => editsOf(file.path, work, commit))
      .filter(({ at }) => at >= from && at <= to)
      .sort(byLikelihood(matched, file.path))
    const { proofs, isFaint, writers } = matchFile(file, { edits, taken, moved })
    telling += proofs.length
    for (const share of proofs.flatMap((edit) => (edit ? shareOf(edit) : []))) {
      share.matched[0]++
      share.hasProof ||= !isFaint
    }
    if (proofs.some(Boolean)) explained.add(file.path)
    for (const share of new Set(writers.flatMap((edit) => (edit ? shareOf(edit) : [])))) {
      const turnAt = (at: number) => (writers[at]?.session === share.session ? writers[at].turn : 0)
      share.lines.set(
        file.path,
        file.added.map(({ number }, at) => [number, turnAt(at)]),
      )
    }
  }
  for (const path of commit.files.filter((file) => !explained.has(file))) {
    const edit = unspeltEdit(path, works, matched)
    if (edit) shareOf(edit).unspelt.push(edit)
  }
  for (const share of shares.values()) share.matched[1] = telling
  return [...shares.values()].sort((a, b) => b.matched[0] - a.matched[0] || b.unspelt.length - a.unspelt.length)
}
