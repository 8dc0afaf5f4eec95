import { decodeText, encodingOf } from '../../util/encoding.ts'
import { compareText, parseJson } from '../../util/text.ts'
import { PURGED } from '../forget/quotes.ts'

/** A log's lines are held as latin1, which keeps every byte whatever a teammate wrote. */
export function linesOfLog(bytes: Buffer): string[] {
  const eightBit = encodingOf(bytes) === 'utf-8' ? bytes : Buffer.from(decodeText(bytes))
  return eightBit
    .toString('latin1')
    .split('\n')
    .map((line) => line.replace(/^(\xef\xbb\xbf)+/, ''))
    .filter((line) => /[^\t\r ]/.test(line))
}

export const logOfLines = (lines: readonly string[]): Buffer =>
  Buffer.from(lines.map((line) => `${line}\n`).join(''), 'latin1')

interface Line {
  bytes: string
  /** The event's id. A line that is no event has only its bytes. */
  key: string
  clock: number
}

/** A line that is no event sorts first, so that appending to a merged log keeps it in order. */
function describe(bytes: string): Line {
  const { id, clock } = (parseJson(bytes) ?? {}) as { id?: unknown; clock?: unknown }
  const isEvent = typeof id === 'string' && typeof clock === 'number' && Number.isSafeInteger(clock)
  return isEvent ? { bytes, key: `event ${id}`, clock } : { bytes, key: `line ${bytes}`, clock: -1 }
}

const purgesIn = ({ bytes }: Line) => bytes.split(PURGED).length

/** Of two versions of one event, the one with more quotes purged wins, and otherwise the earlier one. */
const byPrecedence = (a: Line, b: Line) =>
  purgesIn(b) - purgesIn(a) || a.clock - b.clock || compareText(a.bytes, b.bytes)

/** The union by event id, in the order of clock and id. */
export function uniteLogs(...logs: Buffer[]): Buffer {
  const chosen = new Map<string, Line>()
  for (const line of [...new Set(logs.flatMap(linesOfLog))].map(describe)) {
    const rival = chosen.get(line.key)
    if (!rival || byPrecedence(line, rival) < 0) chosen.set(line.key, line)
  }
  const lines = [...chosen.values()].sort((a, b) => a.clock - b.clock || compareText(a.key, b.key))
  return logOfLines(lines.map(({ bytes }) => bytes))
}
