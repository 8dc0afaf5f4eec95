import type { Item } from '../../conversation/summary.ts'
import { flags, type Scorer, scoreOf, steps } from '../../distill/offline/classifier/scorer.ts'
import { isPassing } from '../worth.ts'
import { FULL_SUBSTANCE, isLesson } from './entry.ts'
import WEIGHTS from './substance.json' with { type: 'json' }

/** How much a line has to say to a later session, whatever that asks. It is judged once, as the index is built. */

const RETELLS_REQUEST = /^The user (wants|wanted|asked|requested|is) /

/**
 * What a user asked of their own agent is no finding, nor is a report of the moment, and a next step is the brief's to give.
 * A summary does not say whether a plan was rejected, so its details, under Context, are none either.
 */
function isFinding(item: Item): boolean {
  const isReport = item.speaker === 'agent' && (item.section === 'Progress' || item.section === 'Decisions')
  return isLesson(item) || (isReport && !isPassing(item) && !RETELLS_REQUEST.test(item.text))
}

/** A code span, a path or a dotted name. The words within say nothing of the kind of line. */
const CODE = /`[^`]*`|(?<!\S)\S*?\w[/.]\w\S*/g

export function substanceFeatures({ text, section, tentative, why }: Item): string[] {
  const prose = text.replace(CODE, '`')
  const words = prose.toLowerCase().match(/[a-z']+|[`:;?—]/g) ?? []
  return [
    'ALWAYS',
    `IN ${section}`,
    `OPENS ${words[0] ?? ''}`,
    `ENDS ${words.at(-1) ?? ''}`,
    ...new Set(words),
    ...steps('LENGTH', text.length, [45, 60, 80, 110, 150, 220]),
    ...steps('WORDS', words.length, [4, 7, 10, 14, 20, 30]),
    ...steps('CODE', 1 - prose.length / text.length, [0.2, 0.4, 0.6]),
    ...flags({
      TENTATIVE: tentative === true,
      REASONED: why !== undefined,
      'NAMES COMMIT': /\b(?=[a-f]*\d)[\da-f]{7,40}\b/.test(text),
      'NAMES TICKET': /#\d/.test(text),
      'NAMES LINE': /\blines? \d|\w:\d+\b/i.test(text),
      LINKS: /https?:/.test(text),
      'OPENS LOWER': /^[a-z]/.test(text),
      'ENDS STOPPED': text.endsWith('.'),
    }),
  ]
}

const SHIPPED: Scorer = new Map(Object.entries(WEIGHTS.features))

/** Whether its prose is mostly not in Latin letters. Chinese has no spaces around a path, so `CODE` would take it all. */
export function isInOtherScript(text: string): boolean {
  const prose = text.replace(/[!-~]+/g, (word) => (/[`/._]/.test(word) ? '' : word))
  return Buffer.byteLength(prose) > 1.5 * prose.length
}

/** A whole number up to `FULL_SUBSTANCE`. It is 0 only for what is no finding. */
export function substanceOf(item: Item, scorer = SHIPPED): number {
  if (!isFinding(item)) return 0
  // The scorer knows only English words, and would take any other line for a fragment.
  return Math.ceil(FULL_SUBSTANCE * (isInOtherScript(item.text) ? 0.5 : scoreOf(substanceFeatures(item), scorer)))
}
