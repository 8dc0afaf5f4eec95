import { stripVTControlCharacters } from 'node:util'

const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069\ufeff]|[\u{e0000}-\u{e007f}]/gu
/** Most texts have none of these, and so need no cleaning. */
const UNUSUAL = /[^\n -~\u00a0-\u2027]/
const LINE_BREAKS = /\r\n?|[\u0085\u2028\u2029]/g

/** Text that cannot drive a terminal: no escape sequences, controls, direction overrides or invisible tags. */
export const plainText = (text: string): string =>
  UNUSUAL.test(text) ? stripVTControlCharacters(text).replace(LINE_BREAKS, '\n').replace(CONTROLS, '') : text

/** With no-break and other typeset spaces as the ordinary one, which patterns expect. Every offset stays. */
export const plainSpaces = (text: string): string => text.replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, ' ')

export const oneLine = (text: string): string =>
  /[^ -~]|^ | $| {2}/.test(text) ? plainText(text).replace(/\s+/g, ' ').trim() : text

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

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n')

/** A heading over bullets, or nothing if there are none. */
export const listed = (heading: string, items: readonly string[]): string =>
  items.length > 0 ? [heading, ...items.map((item) => `- ${item}`)].join('\n') : ''

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

/** Orders by UTF-16 unit, so that every machine agrees whatever its locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

/** The value, or undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
