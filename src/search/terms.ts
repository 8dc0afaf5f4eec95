/** How text becomes the terms of the index. A query is cut in the same way, so that the two meet. */

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`
const LETTERS = String.raw`(?!\p{M})(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`
// Unicode classes take milliseconds to compile, so text that is all ASCII has patterns of its own.
const ASCII = {
  token: /[a-z0-9]+(?:(?:[-.]|_+)[a-z0-9]+)*/gi,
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

/** Takes off English endings, so that "retries" finds "retrying". */
export function stem(word: string): string {
  if (word.length < 4 || !/^[a-z]+$/.test(word)) return word.slice(0, MAX_TERM)
  const singular = word.replace(/(?<![su])s$/, '')
  const bare = singular.replace(/(?<=^.{3,})(?<!e)ed$|(?<=^.{3,})ing$/, '')
  const undoubled = bare === singular ? bare : bare.replace(/(?<=..)([^aeioulsz])\1$/, '$1')
  return undoubled
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=..)y$/, 'i')
    .slice(0, MAX_TERM)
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
  return [...parts, ...pairsOf(parts), ...whole].map(stem)
}

/** No word starts with a slash, so a path cannot be taken for one. */
export const pathTerm = (path: string): string => `/${path.replace(/^\.\/|\/$/g, '').slice(0, MAX_PATH)}`

/** What looks like a file or a folder in the text. */
export const pathsIn = (text: string): string[] =>
  text
    .split(/[\s`'"()<>{},;:*|=、。，（）]+/)
    .filter((word) => word.length <= MAX_PATH && /\w\/|\w\.[a-z]/i.test(word))
    .map((word) => word.replace(/[.!?]+$/, ''))
