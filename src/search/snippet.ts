import { clip, oneLine } from '../util/text.ts'
import type { Document } from './documents.ts'
import { mayHold, type Query, soughtIn } from './query.ts'
import { folded, tokensOf } from './terms.ts'

export interface Snippet {
  /** Which of the document's lines it is from. It has none if it is the title, a file or the id. */
  line?: number
  text: string
  section?: string
  /** The words in it that matched. */
  matches: string[]
  /** Whether the line holds the query just as it was typed. */
  isVerbatim: boolean
}

const LENGTH = 240
const LEAD = 60

function around(line: string, sought: readonly string[]): string {
  const lower = line.toLowerCase()
  const first = sought.map((text) => lower.indexOf(text.toLowerCase())).find((at) => at >= 0) ?? 0
  const from = Math.min(first - LEAD, line.length - LENGTH + 1)
  if (line.length <= LENGTH || first < LENGTH - 2 * LEAD) return clip(line, LENGTH)
  const space = line.indexOf(' ', from)
  const start = space >= 0 && space < first ? space + 1 : from
  return clip(`…${line.slice(start).replace(/^[\udc00-\udfff]/, '')}`, LENGTH)
}

/** Finds the line of a document that holds the most of the query: undefined if none holds any. */
export function snippetFinder(query: Query): (document: Document) => Snippet | undefined {
  const isWorthReading = mayHold(query)
  const known = new Map<string, string[]>()
  function termsIn(token: string): string[] {
    const terms = known.get(token) ?? (isWorthReading(token) ? soughtIn(query, token) : [])
    known.set(token, terms)
    return terms
  }

  return ({ id, title = '', lines, files }) => {
    const others: Document['lines'] = [
      { text: title },
      ...files.map((text) => ({ text, section: 'Files' })),
      { text: id },
    ]
    let best: (Snippet & { worth: number }) | undefined
    for (const [at, { text, section }] of [...lines, ...others].entries()) {
      if (!isWorthReading(text)) continue
      const matches = [...new Set(tokensOf(text).filter((token) => termsIn(token).length > 0))]
      if (matches.length === 0) continue
      const isVerbatim = folded(text).includes(query.phrase)
      const worth = new Set(matches.flatMap(termsIn)).size + Number(isVerbatim)
      if (worth > (best?.worth ?? 0))
        best = { line: at < lines.length ? at : undefined, text, section, matches, isVerbatim, worth }
    }
    if (!best) return undefined
    const fullest = best.matches.toSorted((a, b) => termsIn(b).length - termsIn(a).length)
    const text = around(oneLine(best.text), [query.phrase, ...fullest.slice(0, 1).flatMap(termsIn), ...fullest])
    return { ...best, text, matches: best.matches.filter((match) => text.includes(match)) }
  }
}

/** For a search with no words: a line that names the file, or else a decision, or else the first. */
export function snippetOnFile({ title = '', lines }: Document, file: string): Snippet {
  const name = file.slice(file.lastIndexOf('/') + 1)
  // A session's list of files names every one of them, and says nothing.
  const worth = ({ text, section }: Document['lines'][number]) =>
    section === 'Context' ? 0 : 1 + 2 * Number(text.includes(name)) + Number(section === 'Decisions')
  const [best] = lines.toSorted((a, b) => worth(b) - worth(a))
  const text = around(oneLine(best?.text ?? title), [name])
  const matches = text.includes(name) ? [name] : []
  return { line: best && lines.indexOf(best), text, section: best?.section, matches, isVerbatim: false }
}
