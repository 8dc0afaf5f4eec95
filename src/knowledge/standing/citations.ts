import { PROSE } from '../../git/code-search.ts'
import { sidesOf } from '../wording.ts'

/** The paths and symbols that a decision names as its choice. Pure. */

export interface Citations {
  paths: string[]
  symbols: string[]
  /** Capitalised words, such as a library's name. They count only if the decision's own files had them. */
  words: string[]
}

const PATH = /^(?:[\w@.-]+\/)+[\w@.-]*$|^[\w-]{2,}(?:\.[\w-]+)*\.[a-z]{1,5}$/
const IDENTIFIER = /[a-z][A-Z]|[a-zA-Z]_[a-zA-Z]/
const MIN_LENGTH = 4
const MAX_CITED = 6

/** `files` are those of its work. They give a bare file name its folder. */
export function citationsOf(text: string, files: readonly string[]): Citations {
  // A call's brackets would end the clause, and with it the reach of a "remove" or an "instead of".
  const { chosen } = sidesOf(text.replace(/(?<=\w)\([^()]*\)/g, ''))
  const quoted = new Set([...chosen.matchAll(/`([\w-]+)`/g)].map(([, name]) => name))
  const tokens = (chosen.match(/[\w@./-]+/g) ?? []).map((token) => token.replace(/^\.\/|[./]+$/g, ''))
  const paths = tokens
    .filter((token) => PATH.test(token) && !token.split('/').some((part) => /^\.{1,2}$/.test(part)))
    .map((path) => files.find((file) => file === path) ?? files.find((file) => file.endsWith(`/${path}`)) ?? path)
  const symbols = tokens
    .filter(
      (token) => !token.includes('/') && !files.some((file) => `/${file}`.endsWith(`/${token}`)) && !PROSE.test(token),
    )
    .flatMap((token) => (quoted.has(token) ? token : token.split('.').filter((part) => IDENTIFIER.test(part))))
  const words = (chosen.match(/(?<=[a-z] )[A-Z][a-zA-Z]+\b(?![./_-]\w)/g) ?? []).filter(
    (word) => !symbols.includes(word),
  )
  const few = (names: readonly string[]) =>
    [...new Set(names)].filter(({ length }) => length >= MIN_LENGTH).slice(0, MAX_CITED)
  return { paths: few(paths), symbols: few(symbols), words: few(words) }
}
