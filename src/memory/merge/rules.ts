import type { TreeEntry } from '../../git/read-objects.ts'
import { decodeText } from '../../util/encoding.ts'
import { LIMITS } from '../../util/limits.ts'
import { compareText } from '../../util/text.ts'
import { warningsDuring } from '../../util/warnings.ts'
import { isTombstonePath, parseTombstone } from '../forget/tombstone.ts'
import { parseFormat } from '../format.ts'
import { FORMAT_FILE, isLogPath, isSessionPath } from '../paths.ts'
import { parseSession } from '../session-file.ts'

/** One side's file. It has no bytes if no rule needs them, or if it is oversized or no ordinary file. */
export interface Version extends TreeEntry {
  bytes?: Buffer
}

export const hasRule = (path: string): boolean =>
  isLogPath(path) || isSessionPath(path) || isTombstonePath(path) || path === FORMAT_FILE

function sessionRank(path: string, bytes: Buffer): number[] {
  let rank = [-1]
  if (bytes.length > LIMITS.sessionBytes) return rank
  // Warnings are dropped here, since a malformed winner is reported when it is read.
  warningsDuring(() => {
    const session = parseSession(path, decodeText(bytes))
    if (session) rank = [session.records, session.revision]
  })
  return rank
}

function rankOf(path: string, { bytes }: Version): number[] {
  if (!bytes || !hasRule(path)) return [-2]
  if (isSessionPath(path)) return sessionRank(path, bytes)
  if (isTombstonePath(path)) return [Number(parseTombstone(path, decodeText(bytes)).purged)]
  return [path === FORMAT_FILE ? (parseFormat(decodeText(bytes)) ?? -1) : 0]
}

/** A total order, so that the choice is the same in any order of merging. What can be read beats what cannot. */
export function winnerOf(path: string, a: Version, b: Version): Version {
  const [first, second] = [rankOf(path, a), rankOf(path, b)]
  const byRank = first.map((value, at) => value - (second[at] ?? 0)).find((difference) => difference !== 0)
  return (byRank ?? (compareText(a.oid, b.oid) || compareText(a.mode, b.mode))) >= 0 ? a : b
}
