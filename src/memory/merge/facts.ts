import type { NewObjects } from '../../git/new-objects.ts'
import { diffTrees, FILE_MODE, inBatches, isSameEntry, type TreeEntry } from '../../git/read-objects.ts'
import { GitError } from '../../git/run.ts'
import { LIMITS } from '../../util/limits.ts'
import { ERASABLE, Eraser, isRendered } from '../forget/eraser.ts'
import { isTombstonePath, purgesBeyond, readTombstones, type Tombstone } from '../forget/tombstone.ts'
import { Wording } from '../forget/wording.ts'
import { isLogPath } from '../paths.ts'
import { isOrdinaryFile, type Snapshot } from '../snapshot.ts'
import { uniteLogs } from './logs.ts'
import { hasRule, type Version, winnerOf } from './rules.ts'

/** A memory that has a commit. */
export type Tip = Snapshot & { tip: string }

type Pair<T> = [T, T]
type Sides = Pair<Version | undefined>

export interface MergedFacts {
  /** For each side, what turns its facts into the merged ones. */
  edits: Pair<Map<string, TreeEntry | undefined>>
  /** For each side, the purges that only the other has. */
  lacks: Pair<Tombstone[]>
}

/** Reads the versions of the files that `isWanted` picks. */
function load({ repo }: Snapshot, files: Map<string, Sides>, isWanted: (path: string, sides: Sides) => boolean): void {
  const versions = [...files].flatMap(([path, sides]) => (isWanted(path, sides) ? sides : []))
  const unread = [...new Set(versions)].flatMap((file) => (file && !file.bytes && isOrdinaryFile(file) ? file : []))
  for (const batch of inBatches(repo, unread, LIMITS.recordBytes)) for (const [file, bytes] of batch) file.bytes = bytes
}

function differingFacts(a: Tip, b: Tip): Map<string, Sides> {
  const changes = diffTrees(a.repo, a.tip, b.tip)
  if (!changes) throw new GitError(`git could not compare ${a.tip} with ${b.tip}.`)
  const files = new Map<string, Sides>()
  for (const { path, before, after } of changes) if (!isRendered(path)) files.set(path, [before, after])
  // A tombstone that is new to one side also applies to the files that both sides have.
  if (changes.some(({ path }) => isTombstonePath(path))) {
    for (const [path, entry] of a.list(...ERASABLE)) {
      const shared = { ...entry }
      if (!files.has(path)) files.set(path, [shared, shared])
    }
  }
  return files
}

async function mergeFile(objects: NewObjects, eraser: Eraser, path: string, sides: Sides) {
  if (eraser.removes(path)) return undefined
  const holding = async (bytes: Buffer): Promise<Version> =>
    sides.find((side) => side?.mode === FILE_MODE && side.bytes?.equals(bytes)) ?? {
      mode: FILE_MODE,
      oid: await objects.blob(bytes),
      bytes,
    }
  const left: Version[] = []
  for (const side of new Set(sides)) {
    const bytes = side?.bytes && eraser.erase(path, side.bytes)
    if (side && bytes === side.bytes) left.push(side)
    else if (bytes) left.push(await holding(bytes))
  }
  const [a, b] = left
  if (!a || !b || isSameEntry(a, b)) return a
  return isLogPath(path) && a.bytes && b.bytes ? holding(uniteLogs(a.bytes, b.bytes)) : winnerOf(path, a, b)
}

/** If a file and a folder have the same name, the folder wins. */
function dropFilesNamedLikeFolders(merged: Map<string, TreeEntry | undefined>): void {
  for (const [path, entry] of merged) {
    for (let at = path.indexOf('/'); entry && at >= 0; at = path.indexOf('/', at + 1)) {
      if (merged.has(path.slice(0, at))) merged.set(path.slice(0, at), undefined)
    }
  }
}

/** Merges everything but the rendered files. The result depends on the two trees alone, and not on their order. */
export async function mergeFacts(objects: NewObjects, a: Tip, b: Tip): Promise<MergedFacts> {
  const files = differingFacts(a, b)
  const [ofA, ofB] = [readTombstones(a), readTombstones(b)]
  const lacks: Pair<Tombstone[]> = [purgesBeyond(ofB, ofA), purgesBeyond(ofA, ofB)]

  const wording = new Wording(lacks.flat())
  load(a, files, (path) => wording.wants(path))
  for (const [path, sides] of files) for (const side of sides) if (side?.bytes) wording.gather(path, side.bytes)
  const eraser = new Eraser([...ofA, ...ofB], wording)
  load(a, files, (path, [x, y]) => eraser.concerns(path) || (hasRule(path) && Boolean(x && y) && x !== y))

  const merged = new Map<string, TreeEntry | undefined>()
  for (const [path, sides] of files) {
    const file = await mergeFile(objects, eraser, path, sides)
    merged.set(path, file && { mode: file.mode, oid: file.oid })
  }
  dropFilesNamedLikeFolders(merged)
  const editsOf = (side: 0 | 1) =>
    new Map([...merged].filter(([path, to]) => !isSameEntry(files.get(path)?.[side], to)))
  return { edits: [editsOf(0), editsOf(1)], lacks }
}
