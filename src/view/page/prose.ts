import { mayHold, parseQuery, soughtIn } from '../../search/query.ts'
import { tokensOf } from '../../search/terms.ts'
import { spansOf } from '../../util/code-spans.ts'
import { type Child, html } from './dom.ts'

function marked(text: string, typed: string): Child {
  if (!typed) return text
  const query = parseQuery(typed)
  const isWorthReading = mayHold(query)
  const pieces: Child[] = []
  let [copied, read] = [0, 0]
  for (const token of tokensOf(text)) {
    const start = text.indexOf(token, read)
    // A token is missing where reading it changed its form, as with a ligature.
    if (start < 0) continue
    read = start + token.length
    if (!isWorthReading(token) || soughtIn(query, token).length === 0) continue
    pieces.push(text.slice(copied, start), html('mark', {}, token))
    copied = read
  }
  return [pieces, text.slice(copied)]
}

/** Stored text, with what it has in backticks as code, and the words that a search found marked. */
export const prose = (text: string, search = ''): Child =>
  spansOf(text).map((span) => (span.isCode ? html('code', {}, marked(span.text, search)) : marked(span.text, search)))
