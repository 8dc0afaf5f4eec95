import type { Merge } from '../../git/merges.ts'
import { stem } from '../../util/stem.ts'
import { DAY_MS } from '../../util/time.ts'

/** Which merge or squash on the main branch took in some work. Pure. */

export interface Work {
  branch: string
  /** No merge before this time can hold it. In milliseconds. */
  since: number
  /** The subjects of its commits, or texts that may quote them. Asked for only if no merge names the branch. */
  texts(): readonly string[]
  /** The share of its files that the commit changes. Undefined if those are not known. */
  shareOfFiles(commit: string): number | undefined
}

/** A shorter subject, such as "Fix tests", is found on many branches. */
const MIN_TELLING_SUBJECT = 20
const MIN_NAME_WORDS = 2
const HALF = 0.5
/** Later than this, a title with the same words is more likely to be other work. */
const NAME_WINDOW_MS = 30 * DAY_MS

const wordsOf = (text: string) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stem)

/** The share of the branch's name that the title has. A forge's default title is that name, and people keep its words. */
function shareOfName(branch: string, { subjects: [title = ''] }: Merge): number {
  const name = branch.slice(branch.lastIndexOf('/') + 1)
  const ticket = /^[a-z]{2,10}-\d+\b/i.exec(name)?.[0]
  if (ticket && new RegExp(`\\b${ticket.toUpperCase()}\\b`).test(title)) return 1
  const [words, titled] = [wordsOf(name), wordsOf(title)]
  return words.length < MIN_NAME_WORDS ? 0 : words.filter((word) => titled.includes(word)).length / words.length
}

/** A strong clue needs one file in common. A weak one needs half, since a session also speaks of other people's work. */
function findSquash(squashes: readonly Merge[], work: Work): Merge | undefined {
  if (squashes.length === 0) return undefined
  const said = work.texts().join('\n')
  const isQuoted = (subject: string) => subject.length >= MIN_TELLING_SUBJECT && said.includes(subject)
  const requests = new Set([...said.matchAll(/(?:\/pull\/|\bPR ?#?)(\d+)\b/g)].map(([, number]) => Number(number)))
  const candidates = squashes.flatMap((squash) => {
    const named = squash.time - work.since < NAME_WINDOW_MS ? shareOfName(work.branch, squash) : 0
    const isStrong = named === 1 || squash.subjects.some(isQuoted)
    if (!isStrong && named < HALF && !requests.has(squash.request ?? 0)) return []
    const files = work.shareOfFiles(squash.commit)
    const fits = isStrong ? files !== 0 : (files ?? 0) >= HALF
    return fits ? { squash, worth: Number(isStrong) + named + (files ?? 0) } : []
  })
  return candidates.sort((a, b) => b.worth - a.worth)[0]?.squash
}

/** `merges` are oldest first. */
export function findMerge(merges: readonly Merge[], work: Work): Merge | undefined {
  // Git keeps whole seconds.
  const later = merges.filter(({ time }) => time >= work.since - 999)
  const naming = later.filter(({ branches }) => branches.includes(work.branch))
  const squashes = later.filter(({ subjects }) => subjects.length > 0)
  return naming.find(({ request }) => request) ?? naming[0] ?? findSquash(squashes, work)
}

/** GitHub reverts pull request N on a branch named `revert-N-…`, and that revert can be reverted in turn. */
export function isRevertedByRequest(merges: readonly Merge[], { request, time }: Merge): boolean {
  const isRevert = (other: Merge) =>
    other.time >= time &&
    other.request !== request &&
    other.branches.some((name) => name.startsWith(`revert-${request}-`))
  const revert = request === undefined ? undefined : merges.findLast(isRevert)
  return (
    revert !== undefined &&
    !isRevertedByRequest(
      merges.filter((each) => each.request !== request),
      revert,
    )
  )
}
