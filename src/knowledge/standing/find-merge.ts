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
  /** Whether the commit changes any of its files. Undefined if those are not known. */
  sharesFiles(commit: string): boolean | undefined
}

/** A shorter subject, such as "Fix tests", is found on many branches. */
const MIN_TELLING_SUBJECT = 20
const MIN_NAME_WORDS = 2
/** Later than this, a title with the same words is more likely to be other work. */
const NAME_WINDOW_MS = 30 * DAY_MS

const wordsOf = (text: string) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stem)

/** A forge's default title is the branch's name, and people keep its words or its ticket when they change it. */
function isTitledAfter(branch: string, { subjects: [title = ''] }: Merge): boolean {
  const name = branch.slice(branch.lastIndexOf('/') + 1)
  const ticket = /^[a-z]{2,10}-\d+\b/i.exec(name)?.[0]
  if (ticket && new RegExp(`\\b${ticket.toUpperCase()}\\b`).test(title)) return true
  const [words, titled] = [wordsOf(name), wordsOf(title)]
  return words.length >= MIN_NAME_WORDS && words.every((word) => titled.includes(word))
}

function findSquash(squashes: readonly Merge[], work: Work): Merge | undefined {
  if (squashes.length === 0) return undefined
  const said = work.texts().join('\n')
  const isQuoted = (subject: string) => subject.length >= MIN_TELLING_SUBJECT && said.includes(subject)
  const requests = new Set([...said.matchAll(/(?:\/pull\/|\bPR ?#?)(\d+)\b/g)].map(([, number]) => Number(number)))
  const mayBeIt = ({ commit }: Merge) => work.sharesFiles(commit) !== false
  return (
    squashes.find((each) => each.subjects.some(isQuoted) && mayBeIt(each)) ??
    squashes.find(
      (each) => each.time - work.since < NAME_WINDOW_MS && isTitledAfter(work.branch, each) && mayBeIt(each),
    ) ??
    // A session also speaks of other people's pull requests, so a number needs files in common.
    squashes.find((each) => requests.has(each.request ?? 0) && work.sharesFiles(each.commit))
  )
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
