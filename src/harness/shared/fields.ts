import { parseJson } from '../../util/text.ts'

/**
 * Forgiving access to an agent's JSON: a field of the wrong type reads as missing and costs nothing else.
 * A schema check of every record would take longer than parsing it.
 */

export type Fields = Record<string, unknown>

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {})

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

/** An empty string reads as missing. */
export const stringOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined

/** The strings of a list, without the empty ones. */
export const stringsOf = (value: unknown): string[] => listOf(value).flatMap((item) => stringOf(item) ?? [])

/** A tool's arguments, which some agents record as a JSON text. Any other text, such as a patch, stays as it is. */
export const argumentsOf = (value: unknown): unknown =>
  typeof value === 'string' && value.startsWith('{') ? (parseJson(value) ?? value) : value

export const countOf = (value: unknown): number =>
  typeof value === 'number' && Number.isFinite(value) && value > 0 ? Math.floor(value) : 0

export const oneOf = <T extends string>(choices: readonly T[], value: unknown): T | undefined =>
  choices.find((choice) => choice === value)

const ISO_TIME = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/

/** The ISO form of a date string or of milliseconds since the epoch. */
export function timeOf(value: unknown): string | undefined {
  if (typeof value === 'string' && ISO_TIME.test(value)) return value
  if (typeof value !== 'string' && typeof value !== 'number') return undefined
  const date = new Date(value)
  return date.getUTCFullYear() >= 1970 && date.getUTCFullYear() <= 9999 ? date.toISOString() : undefined
}

/** The texts of a message's content: a string, or a list of blocks of which some have `text`. */
export const textsOf = (content: unknown): string[] =>
  typeof content === 'string' ? [content] : listOf(content).flatMap((block) => stringOf(fieldsOf(block).text) ?? [])
