import { fingerprintOf, looseFingerprintOf } from '../../conversation/fingerprint.ts'
import type { AddedLine, FileDiff } from '../../git/line-diff.ts'

/** A commit's diff with the fingerprints of its lines. Pure. */

interface Fingerprints {
  /** For a line that is long enough to prove who wrote it. */
  long: number | undefined
  /** For those, and for any other line with a word. */
  loose: number | undefined
}

export interface HashedFile {
  path: string
  added: (AddedLine & Fingerprints)[]
  removed: Fingerprints[]
}

function hashedLine({ number, text }: AddedLine): AddedLine & Fingerprints {
  const long = fingerprintOf(text)
  return { number, text, long, loose: long ?? looseFingerprintOf(text) }
}

export const hashed = (diff: readonly FileDiff[]): HashedFile[] =>
  diff.map(({ path, added, removed }) => ({
    path,
    added: added.map(hashedLine),
    removed: removed.map((text) => hashedLine({ number: 0, text })),
  }))

/** The lines that the commit both adds and removes, so that it only moves or reformats them. */
export function movedLines(diff: readonly HashedFile[]): Set<number | undefined> {
  const removed = new Set(diff.flatMap((file) => file.removed.map(({ loose }) => loose)))
  return new Set(diff.flatMap(({ added }) => added.map(({ loose }) => loose).filter((one) => removed.has(one))))
}

/** The commit's own telling lines on one side, each named with its file. */
export function tellingLines(diff: readonly HashedFile[], side: 'added' | 'removed'): Set<string> {
  const moved = movedLines(diff)
  return new Set(
    diff.flatMap((file) =>
      file[side].flatMap(({ long }) => (long === undefined || moved.has(long) ? [] : `${long} ${file.path}`)),
    ),
  )
}
