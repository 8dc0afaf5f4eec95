import type { Fact } from './corpus.ts'

/** How close together a fact's terms must be, in characters. */
const WINDOW = 400

const folded = (text: string) => text.toLowerCase().replace(/\s+/g, ' ')

function* startsOf(term: string, text: string): Generator<number> {
  for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) yield at
}

/** Whether some stretch of the brief holds one term from each of the fact's groups. */
export function recalls(brief: string, { match }: Fact): boolean {
  const text = folded(brief)
  const groups = match.map((group) => group.map(folded))
  return groups
    .flat()
    .flatMap((term) => [...startsOf(term, text)])
    .map((start) => text.slice(start, start + WINDOW))
    .some((stretch) => groups.every((group) => group.some((term) => stretch.includes(term))))
}
