import { looseFingerprintOf } from '../conversation/fingerprint.ts'
import type { FileDiff } from '../git/line-diff.ts'
import type { FileLines } from '../memory/links.ts'
import { groupBy } from '../util/collections.ts'
import { fillGaps } from './content/gaps.ts'
import { nameOf } from './content/work.ts'
import { countLines, encodeLines, parseRanges, turnAt, type Written, type WrittenLines } from './lines.ts'

/** Finds a session's lines again in a commit that replaces the one that they were noted for. Pure. */

/** The same file, or the only one of its name if it was moved. */
function counterpart(path: string, diff: readonly FileDiff[]): FileDiff | undefined {
  const namesakes = diff.filter((file) => file.added.length > 0 && nameOf(file.path) === nameOf(path))
  return namesakes.find((file) => file.path === path) ?? (namesakes.length === 1 ? namesakes[0] : undefined)
}

const numbered = ({ added }: FileDiff, turns: readonly (number | undefined)[]) =>
  added.map(({ number }, at): Written => [number, turns[at] ?? 0])

/** Where the old commit is gone. It takes only files to which both commits add as many lines. */
export function linesByPosition(lines: readonly FileLines[], after: readonly FileDiff[]): FileLines[] {
  const carried: WrittenLines = new Map()
  for (const { path, ranges: text } of lines) {
    const [ranges, file] = [parseRanges(text), counterpart(path, after)]
    if (file?.added.length !== countLines(ranges)) continue
    const turns = ranges.flatMap(({ start, end, turn }) => Array<number>(end - start + 1).fill(turn))
    carried.set(file.path, numbered(file, turns))
  }
  return encodeLines(carried)
}

function turnsByText(turns: readonly number[], before: FileDiff, after: FileDiff): (number | undefined)[] {
  const isSame = before.added.length === after.added.length
  if (isSame && before.added.every(({ text }, at) => text === after.added[at]?.text)) return [...turns]
  // A line that comes several times is matched in order.
  const waiting = groupBy(before.added.keys(), (at) => looseFingerprintOf(before.added[at]?.text ?? ''))
  const fingerprints = after.added.map(({ text }) => looseFingerprintOf(text))
  const found = fingerprints.map((one) => (one !== undefined && turns[waiting.get(one)?.shift() ?? -1]) || undefined)
  const isOpen = (at: number) => fingerprints[at] === undefined
  fillGaps(after.added, found, isOpen, () => true)
  return found
}

export function linesByText(
  lines: readonly FileLines[],
  before: readonly FileDiff[],
  after: readonly FileDiff[],
): FileLines[] {
  const carried: WrittenLines = new Map()
  for (const { path, ranges: text } of lines) {
    const [old, file] = [before.find((each) => each.path === path), counterpart(path, after)]
    if (!old || !file) continue
    const ranges = parseRanges(text)
    const turns = old.added.map(({ number }) => turnAt(ranges, number) ?? 0)
    carried.set(file.path, numbered(file, turnsByText(turns, old, file)))
  }
  return encodeLines(carried)
}
