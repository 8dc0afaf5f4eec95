import { compareText } from '../../util/text.ts'

/** What stands where forgotten text was. */
export const PURGED = '[purged]'

/** Text shorter than this turns up by chance, so it is removed only where an id ties it to the record. */
const MIN_QUOTE_LENGTH = 12

const isWordCharacter = (character = '') => /[\p{L}\p{N}]/u.test(character)
const splitsWord = (text: string, at: number) => isWordCharacter(text[at - 1]) && isWordCharacter(text[at])

/** The forms in which texts are looked for: the longest first, and without the full stop that a quote may drop. */
export const quotable = (texts: Iterable<string>): string[] =>
  [...new Set([...texts].map((text) => text.replace(/\.$/, '')))]
    .filter((text) => text.length >= MIN_QUOTE_LENGTH)
    .sort((a, b) => b.length - a.length || compareText(a, b))

/** What any quote of the text starts with, as it is and inside a JSON string. */
export function openingsOf(quote: string): string[] {
  const opening = quote.slice(0, MIN_QUOTE_LENGTH).replace(/[\ud800-\udbff]$/, '')
  return [opening, JSON.stringify(opening).slice(1, -1)]
}

function replaceQuote(text: string, quote: string): string {
  const opening = quote.slice(0, MIN_QUOTE_LENGTH)
  let result = ''
  let copied = 0
  for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, Math.max(at + 1, copied))) {
    if (splitsWord(text, at)) continue
    let end = at + opening.length
    while (end - at < quote.length && text[end] === quote[end - at]) end++
    const isWhole = end - at === quote.length && !splitsWord(text, end)
    if (!isWhole && text[end] !== '…') continue
    result += text.slice(copied, at) + PURGED
    copied = isWhole ? end : end + 1
  }
  return result + text.slice(copied)
}

/** Replaces each quote that is whole, or was cut short with an ellipsis. */
export const withoutQuotes = (text: string, quotes: readonly string[]): string => quotes.reduce(replaceQuote, text)
