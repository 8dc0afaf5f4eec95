import { stem } from '../util/stem.ts'

/** How text becomes the terms of the index. A query is split in the same way, so that its terms match. */

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`
const LETTERS = String.raw`(?!\p{M})(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`
// Unicode classes take milliseconds to compile, so text that is all ASCII has patterns of its own.
const ASCII = {
  token: /[A-Za-z0-9]+(?:(?:[-.]|_+)[A-Za-z0-9]+)*/g,
  boundary: /[-._]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})/,
}
const unicodePatterns = () => ({
  token: new RegExp(`[${UNSPACED}]+|${LETTERS}(?:(?:[-.]|_+)${LETTERS})*`, 'gu'),
  boundary: /[-._]+|(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\d])(?=\p{Lu}\p{Ll}{2})/u,
  unspaced: new RegExp(`^[${UNSPACED}]`, 'u'),
})
let compiled: ReturnType<typeof unicodePatterns> | undefined
function unicode() {
  compiled ??= unicodePatterns()
  return compiled
}

const isAscii = (text: string) => !/[^ -~\s]/.test(text)
const MAX_TERM = 64
const MAX_PATH = 400

/** Lower case, with no accents on Latin, Greek or Cyrillic letters. */
export const folded = (text: string): string =>
  (isAscii(text)
    ? text
    : text
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize()
  ).toLowerCase()

/** The term that a word is indexed and sought by. */
export const termOf = (word: string): string => stem(word).slice(0, MAX_TERM)

/** A word that loses a long ending is also indexed whole, or "authenti" would not be the start of "authentication". */
function termsOfWord(word: string): string[] {
  const term = termOf(word)
  const losesMuch = word.length - term.length > 2 && word.length <= MAX_TERM && !/(ing|ed)$/.test(word)
  return losesMuch ? [term, word] : [term]
}

/** A word, an identifier, a file name, or a run of a script that is written without spaces. */
export const tokensOf = (text: string): string[] =>
  (isAscii(text) ? text.match(ASCII.token) : text.normalize('NFKC').match(unicode().token)) ?? []

export const isUnspaced = (token: string): boolean => !isAscii(token) && unicode().unspaced.test(token)

/** The words of camelCase, snake_case, kebab-case and dotted names; the characters of an unspaced run. */
export const partsOf = (token: string): string[] =>
  isUnspaced(token) ? [...token] : token.split((isAscii(token) ? ASCII : unicode()).boundary).map(folded)

export const pairsOf = (parts: readonly string[]): string[] => parts.slice(1).map((part, at) => parts[at] + part)

/** Each part, each two neighbours and the whole: `getUserName` is found by "user", "username" and `get_user_name`. */
export function termsOfToken(token: string): string[] {
  const parts = partsOf(token)
  const whole = parts.length > 2 && !isUnspaced(token) ? [parts.join('')] : []
  return [...parts, ...pairsOf(parts), ...whole].flatMap(termsOfWord)
}

/** No word starts with a slash, so a path cannot be taken for one. */
export const pathTerm = (path: string): string => `/${path.replace(/^\.\/|\/$/g, '').slice(0, MAX_PATH)}`

/** What looks like a file or a folder in the text. */
export const pathsIn = (text: string): string[] =>
  text
    .split(/[\s`'"()<>{},;:*|=、。，（）]+/)
    .filter((word) => word.length <= MAX_PATH && /\w\/|\w\.[A-Za-z]/.test(word))
    .map((word) => word.replace(/[.!?]+$/, ''))
