import type { FileLines } from '../memory/links.ts'
import { oneLine } from '../util/text.ts'

/**
 * How a link stores which lines a session wrote: numbers only, from which no line's text can be guessed.
 * `1-9:2.10:0.40-41:5` lists every line that the commit adds to a file, with its turn. Turn 0 is someone else. Pure.
 */

export type Written = [line: number, turn: number]
/** By path, for each file in which the session wrote any line. */
export type WrittenLines = Map<string, Written[]>

export interface Range {
  start: number
  end: number
  turn: number
}

/** Well within the limit of an event. The files beyond it are left out. */
export const MAX_LINES_BYTES = 24_000
const FILE_OVERHEAD_BYTES = 24

export const parseRanges = (text: string): Range[] =>
  [...text.matchAll(/(?<=^|\.)([1-9]\d{0,7})(?:-(\d{1,8}))?:(\d{1,8})(?=\.|$)/g)]
    .map(([, start, end = start, turn]) => ({ start: Number(start), end: Number(end), turn: Number(turn) }))
    .filter(({ start, end }) => start <= end)

function formatRanges(ranges: readonly Range[]): string {
  const joined: Range[] = []
  for (const range of ranges) {
    const last = joined.at(-1)
    if (last?.turn === range.turn && last.end + 1 === range.start) last.end = range.end
    else joined.push({ ...range })
  }
  return joined.map(({ start, end, turn }) => `${start}${end > start ? `-${end}` : ''}:${turn}`).join('.')
}

function withinLimit(files: readonly FileLines[]): FileLines[] {
  let left = MAX_LINES_BYTES
  return files.filter(({ path, ranges }) => {
    const size = Buffer.byteLength(path) + ranges.length + FILE_OVERHEAD_BYTES
    if (size > left) return false
    left -= size
    return true
  })
}

export function encodeLines(lines: WrittenLines, redact = (text: string) => text): FileLines[] {
  const files = [...lines].filter(([, written]) => written.some(([, turn]) => turn > 0))
  return withinLimit(
    files.map(([path, written]) => ({
      path: redact(oneLine(path)),
      ranges: formatRanges(written.map(([line, turn]) => ({ start: line, end: line, turn }))),
    })),
  )
}

/** The ranges of one file that the session wrote. */
export const rangesWritten = (files: readonly FileLines[] | undefined, path: string): Range[] =>
  parseRanges(files?.find((file) => file.path === oneLine(path))?.ranges ?? '').filter(({ turn }) => turn > 0)

export const turnAt = (ranges: readonly Range[], line: number): number | undefined =>
  ranges.find(({ start, end }) => start <= line && line <= end)?.turn

export const countLines = (ranges: readonly Range[]): number =>
  ranges.reduce((sum, { start, end }) => sum + end - start + 1, 0)

/** It is -1 where the lines are unknown, which is less than knowing that there are none. */
export const countWritten = (files: readonly FileLines[] | undefined): number =>
  files ? countLines(files.flatMap(({ ranges }) => parseRanges(ranges)).filter(({ turn }) => turn > 0)) : -1

const distinctTurns = (turns: readonly number[]) => [...new Set(turns)].filter(Boolean).sort((a, b) => a - b)

export const turnsThatWrote = (lines: WrittenLines): number[] =>
  distinctTurns([...lines.values()].flat().map(([, turn]) => turn))

export const turnsIn = (files: readonly FileLines[]): number[] =>
  distinctTurns(files.flatMap(({ ranges }) => parseRanges(ranges).map(({ turn }) => turn)))

function uniteRanges(first: readonly Range[], second: readonly Range[]): string {
  const cuts = [...new Set([...first, ...second].flatMap(({ start, end }) => [start, end + 1]))].sort((a, b) => a - b)
  return formatRanges(
    cuts.flatMap((start, at) => {
      const [own, other] = [turnAt(first, start), turnAt(second, start)]
      const turn = own || (other ?? own)
      return turn === undefined ? [] : { start, end: (cuts[at + 1] ?? 0) - 1, turn }
    }),
  )
}

/** What two accounts of one commit give the session together. Where both name a turn, the first wins. */
export function uniteLines(first: FileLines[] | undefined, second: FileLines[] | undefined): FileLines[] | undefined {
  if (!first || !second || first === second) return first ?? second
  const united = new Map(first.map(({ path, ranges }) => [path, ranges]))
  for (const { path, ranges } of second)
    united.set(path, uniteRanges(parseRanges(united.get(path) ?? ''), parseRanges(ranges)))
  return withinLimit([...united].map(([path, ranges]) => ({ path, ranges })))
}
