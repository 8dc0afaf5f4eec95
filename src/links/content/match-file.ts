import type { Side, Taken } from './committed.ts'
import { fillGaps, runsOf } from './gaps.ts'
import type { HashedFile } from './hashed.ts'
import { findJoined, findSplit } from './rewrapped.ts'
import type { Edit } from './work.ts'

/** Matches one file's diff with the edits that may have made it. Pure. */

export interface FileMatch {
  /** One for each changed line that could prove who made the change: the edit that did, if any. */
  proofs: (Edit | undefined)[]
  /** The file has no changed line that is long enough to tell, so the proofs are its short ones. */
  isFaint: boolean
  /** One for each added line: the edit that wrote it, if any. */
  writers: (Edit | undefined)[]
}

export interface FileContext {
  /** Where several changed the same line, the last of these counts. */
  edits: readonly Edit[]
  taken: Taken
  /** The lines that the commit both adds and removes, so that it only moves or reformats them. */
  moved: ReadonlySet<number | undefined>
}

/** Searching for rewrapped lines costs more than a lookup, and no formatter leaves this many unmatched. */
const MAX_UNMATCHED_SEARCHED = 400

function finder({ edits, taken }: FileContext, side: Side) {
  const last = new Map<number | undefined, Edit>()
  for (const edit of edits) {
    for (const fingerprint of edit[side]) last.set(fingerprint, edit)
    if (side === 'added') for (const fingerprint of edit.short) last.set(fingerprint, edit)
  }
  return {
    any: (fingerprint: number | undefined) => last.get(fingerprint),
    uncommitted(fingerprint: number | undefined): Edit | undefined {
      const edit = last.get(fingerprint)
      return edit && fingerprint !== undefined && !taken.hasLine(edit, fingerprint, side) ? edit : undefined
    },
  }
}

function addRewrapped(added: HashedFile['added'], writers: FileMatch['writers'], find: ReturnType<typeof finder>) {
  let searched = 0
  for (const [start, end] of runsOf(added)) {
    const texts = added.slice(start, end).map(({ text }) => text)
    for (const [at, text] of texts.entries()) {
      if (writers[start + at] || added[start + at]?.loose === undefined) continue
      if (++searched > MAX_UNMATCHED_SEARCHED) return
      const split = findSplit(texts, at, find.uncommitted)
      if (split) writers.fill(split.writer, start + at, start + at + split.count)
      else writers[start + at] = findJoined(text, find.uncommitted)
    }
  }
}

export function matchFile({ added, removed }: HashedFile, context: FileContext): FileMatch {
  const find = finder(context, 'added')
  const long = added.map((line) => line.long)
  const loose = added.map((line) => line.loose)
  const writers = loose.map(find.uncommitted)
  if (context.edits.some((edit) => edit.added.length > 0)) addRewrapped(added, writers, find)

  const findRemoval = finder(context, 'removed').uncommitted
  const isChanged = (fingerprint: number | undefined) => fingerprint !== undefined && !context.moved.has(fingerprint)
  const proofsAmong = (fingerprints: typeof long) => [
    ...new Map(fingerprints.flatMap((one, at) => (isChanged(one) ? [[one, writers[at]] as const] : []))).values(),
  ]
  const removals = [...new Set(removed.map((line) => line.long))].filter(isChanged).map(findRemoval)
  const additions = proofsAmong(long)
  // Two people who replace the same line have both removed it, so a removal proves nothing beside another's addition.
  const isAnothers = additions.length > 0 && !additions.some(Boolean)
  const proofs = [...additions, ...(isAnothers ? removals.map(() => undefined) : removals)]

  const isOpen = (at: number) => !isChanged(loose[at]) || find.any(loose[at]) !== undefined
  const isFaint = proofs.length === 0
  const match = { proofs: isFaint ? proofsAmong(loose) : proofs, isFaint, writers }
  fillGaps(added, writers, isOpen, ({ session }) => session)
  return match
}
