/** Fits a sentence into a title's room. */
import { MAX_TITLE } from '../../../conversation/summary.ts'
import { clip } from '../../../util/text.ts'

/** What had to go: words that say little, whole clauses, a closing phrase, or the end of a clause. */
export type Cut = 'nothing' | 'padding' | 'clause' | 'phrase' | 'ellipsis'

/** Only so much of a sentence can matter. */
const MAX_READ = 300
/** Folders, line numbers and asides. */
const DETAILS = /(?<=^|[ `])[@~]?[\w./-]*\/(?=[\w-]+\.\w)| \([^()]*\)|(?<=\.\w{1,4}):\d[\d-]*/g
/** The words that a headline leaves out. */
const PADDING = / (?:the|an?|currently|successfully|actually|properly|comprehensive|just|also|really)(?= )/g

const BREAKS: [Cut, RegExp, leastKept: number][] = [
  [
    'clause',
    /[;:,]? [-–—] |[;:] |,? (?:so|because|since|but|which|while|instead of|rather than|then|to (?:ensure|avoid|prevent|make sure)) |。/g,
    28,
  ],
  ['clause', /, |、| and (?=\S+ \S)| (?:by|using|via|when|after|before|without|with) /g, 36],
  ['phrase', / (?:to|for|in|at|from|across) /g, 42],
]
/** A sentence that opens so has not made its point by its first break. */
const POSTPONES = /^(?:if|when|while|since|because|after|before|without|based|looking|in|on|for|to|right now)\b/i
const ENDS_OPEN =
  /\b(?:is|are|was|be|to|that|it|this|now|and|or|of|if|how|we|you|i|similar)$|\b(?:that|when|if|between|both|from)(?: \S+){0,3}$/i

const isWhole = (head: string) =>
  !ENDS_OPEN.test(head) && !/[`"(]/.test(head.replace(/`[^`]*`|"[^"]*"|\([^()]*\)/g, ''))

export function shortened(sentence: string): { text: string; cut: Cut } {
  if (sentence.length <= MAX_TITLE) return { text: sentence, cut: 'nothing' }
  const brief = sentence.slice(0, MAX_READ).replace(DETAILS, '')
  const bare = brief.replace(PADDING, '')
  const whole = [brief, bare].find((text) => text.length <= MAX_TITLE)
  if (whole) return { text: whole, cut: 'padding' }
  for (const [cut, pattern, leastKept] of POSTPONES.test(bare) ? [] : BREAKS) {
    const heads = [...brief.matchAll(pattern)].map(({ index }) => brief.slice(0, index))
    const head = heads.findLast((each) => each.length >= leastKept && each.length <= MAX_TITLE && isWhole(each))
    if (head) return { text: head, cut }
  }
  return { text: clip(brief, MAX_TITLE), cut: 'ellipsis' }
}
