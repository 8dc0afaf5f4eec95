/** Lines of code reduced to numbers, so that a session's edits can be matched with a commit's diff. */

/** Shorter lines, such as `}` and `else {`, are in every file and prove nothing. */
const MIN_LINE_LENGTH = 10
const [SPACE, QUOTE, APOSTROPHE, BACKTICK, COMMA, SEMICOLON] = [32, 34, 39, 96, 44, 59]
const BYTE_ORDER_MARK = 0xfeff
const [FNV_OFFSET, FNV_PRIME] = [0x811c9dc5, 0x01000193]

const isBlank = (code: number) => code <= SPACE || code === BYTE_ORDER_MARK
const isLineEnding = (code: number) => isBlank(code) || code === COMMA || code === SEMICOLON

function hashOf(line: string, minLength: number): number | undefined {
  let end = line.length
  while (end > 0 && isLineEnding(line.charCodeAt(end - 1))) end--
  let hash = FNV_OFFSET
  let length = 0
  for (let at = 0; at < end; at++) {
    const code = line.charCodeAt(at)
    if (isBlank(code)) continue
    hash = Math.imul(hash ^ (code === APOSTROPHE || code === BACKTICK ? QUOTE : code), FNV_PRIME)
    length++
  }
  return length < minLength ? undefined : hash
}

/**
 * A 32-bit FNV-1a hash that ignores what formatters change: white space, the kind of quote, and a trailing comma or
 * semicolon. Undefined for a line that is too short without those.
 * A guess at a secret line can be checked against its hash, so fingerprints must never leave this machine.
 */
export const fingerprintOf = (line: string): number | undefined => hashOf(line, MIN_LINE_LENGTH)

const WORD = /[\p{L}\p{N}]/u

/** The same hash for any line that has a letter or a digit, however short. */
export const looseFingerprintOf = (line: string): number | undefined => (WORD.test(line) ? hashOf(line, 1) : undefined)

/** Each list has a fingerprint once. */
export interface ChangedLines {
  added: number[]
  removed: number[]
  /** The added lines that are too short to prove anything. They tell who wrote a line once a commit is linked. */
  short?: number[]
}

/** What replacing these lines with those changed. A line that was only kept, moved or reformatted is in neither list. */
export function changedLines(before: readonly string[], after: readonly string[]): ChangedLines {
  const gains = new Map<number, number>()
  const shortGains = new Map<number, number>()
  function count(lines: readonly string[], step: number): void {
    for (const line of lines) {
      const long = fingerprintOf(line)
      const fingerprint = long ?? looseFingerprintOf(line)
      const tally = long === undefined ? shortGains : gains
      if (fingerprint !== undefined) tally.set(fingerprint, (tally.get(fingerprint) ?? 0) + step)
    }
  }
  count(after, 1)
  count(before, -1)
  const changed: ChangedLines = { added: [], removed: [] }
  for (const [fingerprint, gain] of gains) if (gain !== 0) changed[gain > 0 ? 'added' : 'removed'].push(fingerprint)
  const short = [...shortGains].flatMap(([fingerprint, gain]) => (gain > 0 ? fingerprint : []))
  return short.length > 0 ? { ...changed, short } : changed
}

/** The same for one file's part of a unified diff, given as the lines of its hunks. */
export function changedLinesOfHunks(lines: readonly string[]): ChangedLines {
  const marked = (sign: string) => lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1))
  return changedLines(marked('-'), marked('+'))
}
