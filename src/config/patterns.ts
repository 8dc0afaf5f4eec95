/** `redact.patterns` as people write it. A pattern that is misread matches nothing, and nobody would notice. */
import { patternFault } from '../redact/redactor.ts'
import { UserError } from '../util/errors.ts'
import { parseJson, plainSpaces } from '../util/text.ts'

const IN_QUOTES =
  /^(?:[“”„‘’‚«»]\s?(?<typeset>.+?)\s?[“”‘’«»]|(?<quote>["'`])(?<plain>(?:(?!\k<quote>).)+)\k<quote>),?$/
const STRAY_QUOTE = /^[“”„‘’‚«]|[“”‘’»]$/
const BETWEEN_SLASHES = /^\/(?<body>.+)\/(?<flags>[dgimsuvy]{0,8})$/

const refusal = (place: string, pattern: string, fault: string) =>
  new UserError(`${place}: the pattern ${pattern} in redact.patterns ${fault}. Nothing is stored until it is mended.`)

function unquoted(written: string): string {
  const { typeset, plain } = IN_QUOTES.exec(written)?.groups ?? {}
  // Between double quotes, YAML and JSON read `\b` as a backspace.
  return (typeset ?? plain ?? written).replaceAll('\b', '\\b')
}

/** `/ACME-\d+/i` is a JavaScript literal. `/home/\w+/` may be a path as well, so both readings are kept. */
function withoutSlashes(source: string): string[] {
  const { body, flags = '' } = BETWEEN_SLASHES.exec(source)?.groups ?? {}
  if (body === undefined) return [source]
  const kept = flags.replace(/[^is]/g, '')
  const literal = kept ? `(?${kept})${body}` : body
  return /(?<!\\)\//.test(body) ? [source, literal] : [literal]
}

/** A word processor changes dashes and spaces, so the pattern is also tried as it was probably typed. */
const asTyped = (source: string) =>
  plainSpaces(source)
    .replace(/[‐‑–—−]/g, '-')
    .replace(/[\u200b\u00ad]/g, '')

/** The lines of a block, without bullets and comments. */
const linesOf = (text: string) =>
  text.includes('\n')
    ? text
        .split('\n')
        .map((line) => line.replace(/^\s*[-–•*] |\s+# .*/g, '').trim())
        .filter((line) => line !== '' && !/^#(?: |$)/.test(line))
    : [text]

/** The regular expressions that a source's value means. It throws, naming the place, if any cannot work. */
export function patternsOf(value: unknown, place: string): string[] {
  const items: unknown[] = Array.isArray(value) ? value : [value]
  return items.flatMap((item) => {
    if (typeof item !== 'string')
      throw refusal(place, JSON.stringify(item), 'is not text: put it between single quotes')
    return linesOf(item).flatMap((written) => {
      const source = unquoted(written)
      if (STRAY_QUOTE.test(source)) throw refusal(place, written, 'has a typeset quote at one end: use straight quotes')
      if (/^\/.+\/[a-z]*x[a-z]*$/.test(source) && /\/[imsx]+$/.test(source))
        throw refusal(place, written, 'has the flag x, which JavaScript lacks')
      const readings = new Set(withoutSlashes(source).flatMap((reading) => [reading, asTyped(reading)]))
      for (const reading of readings) {
        const fault = patternFault(reading)
        if (fault) throw refusal(place, written || "''", fault)
      }
      return [...readings]
    })
  })
}

/** A value of a variable or of git config: a JSON array, or else one pattern. */
export function patternsInText(text: string, place: string): string[] {
  const parsed = parseJson(text)
  if (Array.isArray(parsed) && parsed.length > 0 && parsed.every((item) => typeof item === 'string')) return parsed
  if (text === '[]') return []
  if (/^\[\s*["'“‘](?!["'\]]).*["'”’],?\s*\]$/s.test(text))
    throw refusal(place, text, 'is not a JSON array: use double quotes, and double each backslash')
  assertSingle(text, place)
  return [text]
}

/** Patterns with commas between them would be read as one, which matches none of them. */
export function assertSingle(text: string, place: string): void {
  const outsideGroups = text.replace(/\\.|\[[^\]]*\]|\{[^}]*\}|\([^)]*\)/g, '\0')
  if (!text.includes('\n') && /[\0+*][/"'”’]?[a-z]?[,;] ?["'“‘/]?[A-Za-z]/.test(outsideGroups))
    throw refusal(place, text, 'looks like several: give them as a list, or write [,] for a comma')
}
