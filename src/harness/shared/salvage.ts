import { parseJson } from '../../util/text.ts'
import { type Fields, isFields } from './fields.ts'

const [QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('"\\{}')
/** White space, the NULs that a crash leaves, and the bytes of a BOM. */
const FILLER = new Set<number | undefined>([0x20, 0x09, 0x0d, 0x00, 0xef, 0xbb, 0xbf])
const BEFORE_A_VALUE = new Set<number | undefined>(Buffer.from(':,['))

function skipFiller(line: Buffer, from: number, step: 1 | -1): number {
  let at = from
  while (FILLER.has(line[at])) at += step
  return at
}

function isEscaped(line: Buffer, at: number): boolean {
  let before = at - 1
  while (line[before] === BACKSLASH) before--
  return (at - before) % 2 === 0
}

/** The object that opens (step 1) or closes (step -1) at `from`, and the place of its other brace. */
function objectAt(line: Buffer, from: number, step: 1 | -1): { record: Fields; other: number } | undefined {
  if (line[from] !== (step === 1 ? OPEN : CLOSE)) return undefined
  let depth = 0
  let quoted = false
  for (let at = from; at >= 0 && at < line.length; at += step) {
    const byte = line[at]
    if (byte === QUOTE && !isEscaped(line, at)) quoted = !quoted
    if (quoted || (byte !== OPEN && byte !== CLOSE)) continue
    depth += byte === OPEN ? step : -step
    if (depth > 0) continue
    const record = parseJson(line.toString('utf8', Math.min(from, at), Math.max(from, at) + 1))
    return isFields(record) ? { record, other: at } : undefined
  }
  return undefined
}

/** The whole records that the line starts with, and how many bytes they take. */
export function leadingRecords(line: Buffer): { records: Fields[]; length: number } {
  const records: Fields[] = []
  let length = 0
  for (;;) {
    const found = objectAt(line, skipFiller(line, length, 1), 1)
    if (!found) return { records, length }
    records.push(found.record)
    length = found.other + 1
  }
}

/**
 * What can be saved from a line that is not one JSON value: records that were run together, and those that
 * were appended to a torn one. `isRecord` tells a record from an object nested in the torn one.
 */
export function salvage(line: Buffer, isRecord?: (value: Fields) => boolean): { records: Fields[]; damaged: boolean } {
  const leading = leadingRecords(line)
  const rest = line.subarray(leading.length)
  const trailing: Fields[] = []
  let end = skipFiller(rest, rest.length - 1, -1)
  const damaged = end >= 0
  for (let found = objectAt(rest, end, -1); found; found = objectAt(rest, end, -1)) {
    end = skipFiller(rest, found.other - 1, -1)
    if (BEFORE_A_VALUE.has(rest[end]) && !isRecord?.(found.record)) break
    trailing.push(found.record)
  }
  return { records: [...leading.records, ...trailing.reverse()], damaged }
}
