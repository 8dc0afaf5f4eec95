import type { Item } from '../../conversation/summary.ts'
import { flags, type Scorer, scoreOf, steps } from '../../distill/offline/classifier/scorer.ts'
import { isPassing } from '../worth.ts'
import { FULL_SUBSTANCE, isLesson } from './entry.ts'
import WEIGHTS from './substance.json' with { type: 'json' }

/** How much a line has to say to a later session, whatever that asks. It is judged as the index is built, to spare the hooks. */

const RETELLS_REQUEST = /^The user (wants|wanted|asked|requested|is) /

/** What a user asked of their own agent is no finding, nor is a report of the moment, and a next step is the brief's to give. */
function isFinding(item: Item): boolean {
  const { section, speaker, text } = item
  // A plan often opens with the cause of the fault.
  const isReport = section === 'Progress' || section === 'Decisions' || text.startsWith('Plan: ')
  return isLesson(item) || (isReport && speaker === 'agent' && !isPassing(item) && !RETELLS_REQUEST.test(text))
}

/** A code span, a path or a dotted name. The words within say nothing of the kind of line. */
const CODE = /`[^`]*`|(?<!\S)\S*?\w[/.]\w\S*/g

export function substanceFeatures({ text, section, tentative, why }: Item): string[] {
  const prose = text.replace(CODE, '`')
  const words = prose.toLowerCase().match(/[a-z']+|[`:;?—]/g) ?? []
  return [
    'ALWAYS',
    `IN ${section}`,
    `OPENS ${words[0]}`,
    `ENDS ${words.at(-1)}`,
    ...new Set(words),
    // In bytes, since a Chinese character says as much as several letters.
    ...steps('LENGTH', Buffer.byteLength(text), [45, 60, 80, 110, 150, 220]),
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

/** A whole number up to `FULL_SUBSTANCE`. It is 0 only for what is no finding. */
export const substanceOf = (item: Item, scorer = SHIPPED): number =>
  isFinding(item) ? Math.ceil(FULL_SUBSTANCE * scoreOf(substanceFeatures(item), scorer)) : 0
