import type { Statement } from './statement.ts'

/** From 0 to 1: how much of the session's talk is about some terms. */
export type Centrality = (terms: readonly string[]) => number

export function centralityIn(statements: readonly Statement[]): Centrality {
  const counts = new Map<string, number>()
  let most = 2
  for (const { terms } of statements) {
    for (const term of terms) {
      const count = (counts.get(term) ?? 0) + 1
      counts.set(term, count)
      most = Math.max(most, count)
    }
  }
  const weightOf = (term: string) => Math.log(counts.get(term) ?? 1) / Math.log(most)
  return (terms) => terms.reduce((sum, term) => sum + weightOf(term), 0) / (terms.length + 1)
}
