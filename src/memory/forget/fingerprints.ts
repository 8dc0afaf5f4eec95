import { type Sentence, sentenceSpans, wordsOf } from '../../conversation/places.ts'
import { capitalised, oneLine } from '../../util/text.ts'
import { textId } from '../item-ids.ts'
import { derivedId } from '../mint.ts'

/**
 * Recognises forgotten words where no place is known: in a link, or in a file that an older release wrote.
 * A tombstone holds no text, so a text is hashed in each form that a tombstone may name.
 */

/** Sentences with fewer words recur by chance. */
const FEWEST_WORDS = 4
/** The distillers join no more sentences than this into one item. */
const MAX_JOINED = 3
/** What a distiller may add to a sentence or cut from it: a bullet, a label such as "Next:", or an "Okay,". */
const OPENING = /^(?:[-*+] |.{1,40}?(?:[:,]| [-–—]) )/

function withoutOpenings(text: string): string[] {
  const once = text.replace(OPENING, '')
  return [...new Set([text, once, once.replace(OPENING, '')])]
}

function fingerprintOf(session: string, sentence: string): string[] {
  const words = wordsOf(sentence)
  return words.length < FEWEST_WORDS ? [] : [derivedId('sentence', session, ...words)]
}

/** An id for each sentence, which ignores its label, case and punctuation. */
export const fingerprintsOf = (session: string, text: string): string[] =>
  sentenceSpans(text).flatMap((span) => fingerprintOf(session, text.slice(...span).replace(/^[\w ]{1,20}: /, '')))

/** The ids that an older release would have given to an item made of this passage. */
function wordingIds(session: string, passage: string): string[] {
  const forms = withoutOpenings(oneLine(passage.replaceAll('**', ''))).flatMap((form) => [form, capitalised(form)])
  const bare = [...new Set(forms)].map((form) => form.replace(/\.$/, ''))
  return bare.flatMap((form) => [textId(session, form), textId(session, `${form}.`)])
}

/** The same for each run of sentences that includes this one. */
export function wordingIdsAround(session: string, { entry, index }: Pick<Sentence, 'entry' | 'index'>): string[] {
  const ids: string[] = []
  for (let first = Math.max(0, index - MAX_JOINED + 1); first <= index; first++) {
    for (const [, end] of entry.spans.slice(index, first + MAX_JOINED)) {
      ids.push(...wordingIds(session, entry.text.slice(entry.spans[first]?.[0], end)))
    }
  }
  return ids
}

/** Every id whose tombstone means that this text of the session holds something forgotten. */
export function idsWithin(session: string, text: string): string[] {
  const entry = { text, spans: sentenceSpans(text) }
  const listedFiles = text.split(/[:,] /).filter((part) => /[./]\w/.test(part))
  return [
    ...[text, ...listedFiles].map((part) => textId(session, part)),
    ...entry.spans.flatMap((span, index) => [
      ...withoutOpenings(text.slice(...span)).flatMap((sentence) => fingerprintOf(session, sentence)),
      ...wordingIdsAround(session, { entry, index }),
    ]),
  ]
}
