import { UsageError } from '../util/errors.ts'

/** A page is large enough for a whole session. */
const PAGE_CHARACTERS = 12_000

/** One page of the text, in whole lines where it can be. `more` gives the sentence that says how to get the rest. */
export function pageOf(text: string, offset: number, more: (next: number) => string): string {
  if (offset > 0 && offset >= text.length) throw new UsageError(`The offset is past the end, which is ${text.length}.`)
  // A page that starts in the middle of a quoted line repeats the `>`, so that stored text stays quoted.
  const lineStart = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1
  const lead = lineStart < offset && text[lineStart] === '>' ? '> ' : ''
  const rest = text.slice(offset)
  if (rest.length <= PAGE_CHARACTERS) return lead + rest
  const most = rest.slice(0, PAGE_CHARACTERS).replace(/[\ud800-\udbff]$/, '')
  const lines = most.slice(0, most.lastIndexOf('\n') + 1)
  const kept = lines.length > PAGE_CHARACTERS / 2 ? lines : most
  return `${lead}${kept}\n(${rest.length - kept.length} more characters. ${more(offset + kept.length)})`
}
