import { fingerprintOf, looseFingerprintOf } from '../../conversation/fingerprint.ts'

/** Knows a session's line after a formatter has split it into several, or has joined it with others. Pure. */

type Find<Writer> = (fingerprint: number | undefined) => Writer | undefined

const MAX_PIECES = 24
const MAX_LINE_LENGTH = 300
const COMMA_BEFORE_CLOSER = /,\s*(?=[)\]}])/g
/** Where formatters break a line: after an opening bracket, a comma or an operator, and before a closing bracket or a dot. */
const BREAK = /(?<=[([{,]|=>|&&|\|\||= )|(?=[)\]}.?]|: )/

/** If the lines from `start` on are the pieces of one line that was written: its writer, and how many they are. */
export function findSplit<Writer>(
  texts: readonly string[],
  start: number,
  find: Find<Writer>,
): { writer: Writer; count: number } | undefined {
  let joined = texts[start]?.trim() ?? ''
  for (let count = 2; count <= MAX_PIECES && start + count <= texts.length; count++) {
    joined += texts[start + count - 1]?.trim()
    if (joined.length > MAX_LINE_LENGTH) break
    const writer = find(fingerprintOf(joined.replace(COMMA_BEFORE_CLOSER, '')))
    if (writer) return { writer, count }
  }
  return undefined
}

/** The writer of a line that is made of whole lines that were written, one of them long enough to prove it. */
export function findJoined<Writer>(text: string, find: Find<Writer>): Writer | undefined {
  const pieces = text.length > MAX_LINE_LENGTH ? [] : text.split(BREAK)
  if (pieces.length > MAX_PIECES) return undefined
  // For each number of pieces that written lines account for, the writer of a long one among them.
  const covered = new Map<number, Writer | undefined>([[0, undefined]])
  for (let from = 0; from < pieces.length; from++) {
    for (let to = from + 1; covered.has(from) && to <= pieces.length; to++) {
      const line = pieces.slice(from, to).join('')
      const fingerprint = looseFingerprintOf(line)
      const writer = find(fingerprint)
      if (fingerprint !== undefined && !writer) continue
      const proven = covered.get(from) ?? (fingerprintOf(line) === undefined ? undefined : writer)
      covered.set(to, covered.get(to) ?? proven)
    }
  }
  return covered.get(pieces.length)
}
