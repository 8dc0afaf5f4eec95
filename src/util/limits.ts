import { UserError } from './errors.ts'

const KB = 1024
const MB = 1024 * KB

/** Each is well above real use. docs/reference/limits.md lists them. */
export const LIMITS = {
  transcriptLineBytes: 32 * MB,
  /** A transcript that is one JSON document, and so cannot be streamed. */
  transcriptDocumentBytes: 256 * MB,
  hookPayloadBytes: 16 * MB,
  /** A memory line, a diary entry, a decision or its reason. */
  noteCharacters: 4000,
  eventBytes: 64 * KB,
  sessionBytes: 256 * KB,
  /** Any other file on the memory branch, such as one clone's audit log. */
  recordBytes: 32 * MB,
  artifactBytes: 1 * MB,
  yamlBytes: 1 * MB,
  yamlDepth: 32,
  yamlAliases: 100,
} as const

export type Limit = keyof typeof LIMITS

/** Completes "It is …". The size is left out where reading stopped at the limit. */
export const overLimit = (limit: Limit, size?: number): string =>
  `over the limit: ${size === undefined ? '' : `${size}, where `}${limit} allows ${LIMITS[limit]}`

export function assertWithin(limit: Limit, size: number, what: string): void {
  if (size > LIMITS[limit]) throw new UserError(`${what} is ${overLimit(limit, size)}.`)
}
