import { isUnspaced, pairsOf, partsOf, termOf, tokensOf } from '../../search/terms.ts'
import { FILLERS } from './common-words.ts'

/** What a text is about, as terms. Prompts and stored items are read in the same way, so that their terms meet. */

export interface Topic {
  /** The terms of its words, in order, without the fillers. */
  words: string[]
  /** For a name of several words, such as `getUserName` or `user.ts`, the term of the whole. */
  whole?: string
  /** Its words are overlapping pairs of characters, from a script that has no spaces. */
  isUnspaced?: boolean
}

/** Japanese writes its grammar in hiragana. */
const GRAMMAR = /[\u3040-\u309f]/
/** Small numbers and dates are everywhere. */
const isTelling = (word: string) => word.length > 1 && !FILLERS.has(word) && !/^(\d\d?|20\d\d)$/.test(word)

export function topicOf(token: string): Topic {
  const parts = partsOf(token)
  if (isUnspaced(token)) return { words: pairsOf(parts).filter((pair) => !GRAMMAR.test(pair)), isUnspaced: true }
  const words = parts.filter(isTelling).map(termOf)
  const whole = parts.join('')
  return parts.length > 1 && whole.length > 3 && !/^20\d{6}$/.test(whole) ? { words, whole: termOf(whole) } : { words }
}

/**
 * The terms of a text, each between spaces: its words in order, and then its whole names. A term or a phrase is
 * sought in that as a substring, which is quicker in a hook than any structure that would have to be built.
 */
export function termLine(text: string, read = topicOf): string {
  const topics = tokensOf(text).map((token) => read(token))
  return ` ${[...topics.flatMap(({ words }) => words), ...topics.flatMap(({ whole }) => whole ?? [])].join(' ')} `
}

/** Whether a token is spelt as only code is: in camelCase or snake_case. */
export const isIdentifier = (token: string): boolean => /[a-z][A-Z]|\w_\w/.test(token)
