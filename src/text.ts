import { isUtf8 } from 'node:buffer'
import { stripVTControlCharacters } from 'node:util'

const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069\ufeff]|[\u{e0000}-\u{e007f}]/gu
const LINE_BREAKS = /\r\n?|[\u0085\u2028\u2029]/g

/** Text that cannot drive a terminal: no escape sequences, controls, direction overrides or invisible tags. */
export const plainText = (text: string): string =>
  stripVTControlCharacters(text).replace(LINE_BREAKS, '\n').replace(CONTROLS, '')

/** With no-break and other typeset spaces as the ordinary one, which patterns expect. Every offset stays. */
export const plainSpaces = (text: string): string => text.replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, ' ')

export const oneLine = (text: string): string => plainText(text).replace(/\s+/g, ' ').trim()

/** At most `limit` characters, ending in an ellipsis when cut. A word is kept whole where that loses little. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text
  if (limit < 1) return ''
  const head = text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')
  const lastSpace = head.lastIndexOf(' ')
  return `${lastSpace > limit * 0.7 ? head.slice(0, lastSpace) : head}…`
}

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : nouns}`

/** Orders by UTF-16 unit, so that every machine agrees whatever its locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

/** The UTF-16 byte order of a file that starts with these bytes, by its mark or its first ASCII character. */
export function utf16OrderOf(bytes: Uint8Array): 'le' | 'be' | undefined {
  const [first, second] = bytes
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'le'
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'be'
  return undefined
}

/** The text of a file however an editor saved it: UTF-8 or UTF-16, with or without a BOM, any line ends. */
export function decodeText(bytes: Buffer): string {
  const order = utf16OrderOf(bytes)
  const even = order && Buffer.from(bytes.subarray(0, bytes.length & ~1))
  const text = even ? (order === 'be' ? even.swap16() : even).toString('utf16le') : bytes.toString('utf8')
  return text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')
}

/** Whether these bytes, which `decodeText` made this text of, really were text. */
export function isText(bytes: Buffer, text: string): boolean {
  if (text.includes('\0')) return false
  if (!utf16OrderOf(bytes)) return isUtf8(bytes)
  // Almost any bytes decode as UTF-16, so without a mark it takes mostly ASCII to believe it.
  const hasMark = (bytes[0] ?? 0) >= 0xfe
  const isPlausible = hasMark || text.replace(/[^\s -~]/g, '').length * 2 > text.length
  return bytes.length % 2 === 0 && isPlausible && !/[^\P{Cc}\s]|\p{Cs}/u.test(text)
}

/** Whether `decodeText` met bytes of another encoding. Which one cannot be told, so it is not guessed. */
export const isMisread = (text: string): boolean => text.includes('\ufffd')
export const SAVE_AS_UTF8 = 'a character is neither UTF-8 nor UTF-16. Save the file as UTF-8'

/** The value, or undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
