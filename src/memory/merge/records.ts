import type { NewObjects } from '../../git/new-objects.ts'
import { diffTrees, FILE_MODE, inBatches, isSameEntry, type TreeEntry } from '../../git/read-objects.ts'
import { GitError } from '../../git/run.ts'
import { LIMITS } from '../../util/limits.ts'
import { addWarning } from '../../util/warnings.ts'
import { ERASABLE, Eraser, isRendered, isWorkflowState, logsLast } from '../forget/eraser.ts'
import { eraseReplacedArtifacts } from '../forget/replaced-artifacts.ts'
import { isTombstonePath, purgesBeyond, readTombstones, type Tombstone } from '../forget/tombstone.ts'
import { Wording } from '../forget/wording.ts'
import { INTENTS, isLogPath } from '../paths.ts'
import { isOrdinaryFile, type Snapshot } from '../snapshot.ts'
import { uniteLogs } from './logs.ts'
import { hasRule, type Version, winnerOf } from './rules.ts'

/** A memory that has a commit. */
export type Tip = Snapshot & { tip: string }

type Pair<T> = [T, T]
type Sides = Pair<Version | undefined>

export interface MergedRecords {
  /** For each side, what turns its records into the merged ones. */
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

function addShared(files: Map<string, Sides>, either: Tip, folders: readonly string[]): void {
  for (const [path, entry] of either.list(...folders)) {
    const shared = { ...entry }
    if (!files.has(path)) files.set(path, [shared, shared])
  }
}

function differingRecords(a: Tip, b: Tip): Map<string, Sides> {
  const changes = diffTrees(a.repo, a.tip, b.tip)
  if (!changes) throw new GitError(`git could not compare ${a.tip} with ${b.tip}.`)
  const files = new Map<string, Sides>()
  for (const { path, before, after } of changes) if (!isRendered(path)) files.set(path, [before, after])
  // A tombstone that is new to one side also applies to the files that both sides have.
  if (changes.some(({ path }) => isTombstonePath(path))) addShared(files, a, ERASABLE)
  return files
}

/** One side's file, with the path that it has on that side. */
type Placed = [path: string, version: Version]

/** `onErased` is told of each version that held something forgotten. */
async function mergeFile(
  objects: NewObjects,
  eraser: Eraser,
  path: string,
  versions: readonly Placed[],
  onErased: (version: Version) => void,
) {
  if (eraser.removes(path)) return undefined
  const holding = async (bytes: Buffer): Promise<Version> =>
    versions.find(([, version]) => version.mode === FILE_MODE && version.bytes?.equals(bytes))?.[1] ?? {
      mode: FILE_MODE,
      oid: await objects.blob(bytes),
      bytes,
    }
  let merged: Version | undefined
  for (const [from, version] of versions) {
    const bytes = version.bytes && eraser.erase(from, version.bytes)
    if (bytes !== version.bytes || from !== path) onErased(version)
    const left = bytes === version.bytes ? version : bytes && (await holding(bytes))
    if (!merged || !left || isSameEntry(merged, left)) merged ??= left
    else if (isLogPath(path) && merged.bytes && left.bytes) merged = await holding(uniteLogs(merged.bytes, left.bytes))
    else merged = winnerOf(path, merged, left)
  }
  return merged
}

/** The versions that each path of the result is merged from. A workflow that loses its name moves to a new folder. */
function byMergedPath(files: Map<string, Sides>, eraser: Eraser): [string, Placed[]][] {
  const groups = new Map<string, Placed[]>([...files.keys()].map((path) => [path, []]))
  for (const [path, sides] of files) {
    const target = eraser.withNewNames(path)
    const versions = [...new Set(sides)].flatMap((side): Placed[] => (side ? [[path, side]] : []))
    groups.set(target, [...(groups.get(target) ?? []), ...versions])
  }
  return [...groups].sort(([a], [b]) => logsLast(a, b))
}

/** A side that has every tombstone holds forgotten text only if an older release, which erases less, stored it. */
function warnOfRevival(path: string, tombstones: readonly Tombstone[]): void {
  const purged = tombstones.find((tombstone) => tombstone.purged)
  const next = purged
    ? ` If it was purged, take it out of the history again with: baton forget --purge ${purged.id}`
    : ''
  addWarning(`A clone with an older Baton stored forgotten text again, in ${path}. It is hidden again.${next}`)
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
export async function mergeRecords(objects: NewObjects, a: Tip, b: Tip): Promise<MergedRecords> {
  const files = differingRecords(a, b)
  const [ofA, ofB] = [readTombstones(a), readTombstones(b)]
  const lacks: Pair<Tombstone[]> = [purgesBeyond(ofB, ofA), purgesBeyond(ofA, ofB)]

  const wording = new Wording(lacks.flat())
  load(a, files, (path) => wording.wants(path))
  for (const [path, sides] of files) for (const side of sides) if (side?.bytes) wording.gather(path, side.bytes)
  const eraser = new Eraser([...ofA, ...ofB], wording)
  if ([...files.keys()].some((path) => eraser.withNewNames(path) !== path)) addShared(files, a, [INTENTS])
  load(a, files, (path, [x, y]) => eraser.concerns(path) || (hasRule(path) && Boolean(x && y) && x !== y))

  const hasNewTombstones = [...files.keys()].some(isTombstonePath)
  for (const [path, sides] of hasNewTombstones ? files : []) {
    for (const side of new Set(sides)) if (side?.bytes) eraseReplacedArtifacts(a.repo, eraser, path, side.bytes)
  }

  const merged = new Map<string, TreeEntry | undefined>()
  const known = new Set([...ofA, ...ofB].map(({ id }) => id)).size
  const knowingSides = ([0, 1] as const).filter((side) => [ofA, ofB][side]?.length === known)
  const shouldBeClean = new Set([...files.values()].flatMap((sides) => knowingSides.map((side) => sides[side])))
  for (const [path, versions] of byMergedPath(files, eraser)) {
    const file = await mergeFile(objects, eraser, path, versions, (version) => {
      if (shouldBeClean.has(version) && !isWorkflowState(path)) warnOfRevival(path, [...ofA, ...ofB])
    })
    merged.set(path, file && { mode: file.mode, oid: file.oid })
  }
  dropFilesNamedLikeFolders(merged)
  const editsOf = (side: 0 | 1) =>
    new Map([...merged].filter(([path, to]) => !isSameEntry(files.get(path)?.[side], to)))
  return { edits: [editsOf(0), editsOf(1)], lacks }
}
