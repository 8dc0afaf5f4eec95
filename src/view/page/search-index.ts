import { mayHold, type Query, type QueryToken, soughtIn } from '../../search/query.ts'
import { tokensOf } from '../../search/terms.ts'

/** Finds words as `baton search` does: by their stems, their starts, and the parts of a name. */
export class SearchIndex<Document> {
  private readonly holders = new Map<string, Document[]>()

  /** A document's text may come in several pieces. */
  add(document: Document, text: string): void {
    for (const token of tokensOf(text)) {
      const holders = this.holders.get(token)
      if (!holders) this.holders.set(token, [document])
      else if (holders.at(-1) !== document) holders.push(document)
    }
  }

  private holdersByTerm(query: Query): Map<string, Set<Document>> {
    const byTerm = new Map<string, Set<Document>>()
    const isWorthReading = mayHold(query)
    for (const [token, holders] of this.holders) {
      for (const term of isWorthReading(token) ? soughtIn(query, token) : []) {
        const found = byTerm.get(term) ?? new Set()
        for (const document of holders) found.add(document)
        byTerm.set(term, found)
      }
    }
    return byTerm
  }

  /** Gives the number of the query's words that a document holds. */
  wordCounter(query: Query): (document: Document) => number {
    const byTerm = this.holdersByTerm(query)
    return (document) => {
      const has = (term: string | undefined) => term !== undefined && byTerm.get(term)?.has(document)
      const matches = ({ whole, parts, needed }: QueryToken) => has(whole) || parts.filter(has).length >= needed
      return query.words.filter(({ tokens }) => tokens.every(matches)).length
    }
  }
}
