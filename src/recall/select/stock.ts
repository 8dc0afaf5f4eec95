import { isUnspaced } from '../../search/terms.ts'
import type { Question } from './question.ts'
import type { Source } from './sources.ts'

/** People reuse whole sentences, such as their wording for a review. Those match every session that had them, whatever its subject. */

/** In a script without spaces a term is two characters, and four such terms may be one noun. */
const RUN_LENGTH = { spaced: 4, unspaced: 12 }
const LEAST_SESSIONS = 2

/** The prompt's terms that stand in a run which users also typed, word for word, in several of these sessions. */
export function stockTerms({ words, sought }: Question, sources: readonly Source[]): Set<string> {
  const typed = sources.map(({ entry }) =>
    'record' in entry ? '' : entry.terms.filter((_, at) => entry.items[at]?.speaker === 'user').join(''),
  )
  const stock = new Set<string>()
  for (const [at, first] of words.entries()) {
    const length = RUN_LENGTH[isUnspaced(first) ? 'unspaced' : 'spaced']
    const run = words.slice(at, at + length)
    if (run.length < length) continue
    const spaced = ` ${run.join(' ')} `
    if (typed.filter((lines) => lines.includes(spaced)).length >= LEAST_SESSIONS)
      for (const word of run) stock.add(word)
  }
  // A name from the code, or an error's, is the subject however often it comes.
  for (const { term, isName } of sought) if (isName) stock.delete(term)
  return stock
}
