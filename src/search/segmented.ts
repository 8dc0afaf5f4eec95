import { rmSync, statSync } from 'node:fs'
import { diffTrees, type TreeEntry } from '../git/read-objects.ts'
import type { Repo } from '../git/repo.ts'
import { readCache, removeCache, writeCache } from '../memory/cache.ts'
import { DamagedCache } from '../memory/cache-encoding.ts'
import { localPath, randomId } from '../memory/local.ts'
import { Snapshot } from '../memory/snapshot.ts'
import { listFolder } from '../util/files.ts'
import { reportProgress } from '../util/progress.ts'
import { byUnit, unitOf } from './documents.ts'

/**
 * An index in the cache, made of segments that never change. What the branch's diff touches is struck out of the old
 * ones and goes into a new one, which takes in the last ones while they are no larger than it, so that their number
 * stays logarithmic.
 */

export interface IndexKind<Segment> {
  /** Its folder in the cache, ending in a version. */
  name: string
  /** The folders of the branch that it covers. */
  folders: readonly string[]
  /** From the texts of some units, by path. */
  build(units: Map<string, Map<string, string>>): Segment
  /** The units that had something to index. */
  unitsOf(segment: Segment): readonly string[]
  /** `name` is a name in the cache. */
  save(repo: Repo, name: string, segment: Segment): void
  /** Throws `DamagedCache`, now or at a later read. */
  open(repo: Repo, name: string): Segment
}

export interface Part<Segment> {
  name: string
  segment: Segment
  /** Indices of the units that have since changed or gone. */
  struck: number[]
}

interface Manifest {
  tip: string
  parts: Omit<Part<never>, 'segment'>[]
}

/** Bounds the memory and the time that building one segment takes. */
export const UNITS_PER_SEGMENT = 2500
const ABANDONED_MS = 10 * 60_000
/** A user is waiting during a search, so larger merges are left to the worker. */
const MERGED_WHILE_WAITING = 16

const YOUNG_CLOCK = 50

type Named = Pick<IndexKind<unknown>, 'name'>
const manifestName = ({ name }: Named) => `${name}/manifest`

interface SavedIndex<Segment> {
  tip: string
  names: string[]
  open(): Part<Segment>[]
}

/** The index as it was last saved, which may be behind the memory. It runs no git. */
function savedIndex<Segment>(repo: Repo, kind: IndexKind<Segment>): SavedIndex<Segment> | undefined {
  const manifest = readCache<Manifest>(repo, manifestName(kind))
  const open = (part: Manifest['parts'][number]) => ({ ...part, segment: kind.open(repo, `${kind.name}/${part.name}`) })
  return (
    manifest && {
      tip: manifest.tip,
      names: manifest.parts.map(({ name }) => name),
      open: () => manifest.parts.map(open),
    }
  )
}

/** An update deletes the segments that it replaces, so a missing one is no damage if the manifest has changed since. */
const wasReplaced = <Segment>(repo: Repo, kind: IndexKind<Segment>, read: SavedIndex<Segment> | undefined) =>
  String(savedIndex(repo, kind)?.names) !== String(read?.names)

/** The tip of the memory that the saved index is of. */
export const tipOfIndex = (repo: Repo, kind: Named): string | undefined =>
  readCache<Manifest>(repo, manifestName(kind))?.tip

/** The new segments stay in memory too, so the index works where the cache cannot be written. */
function indexed<Segment>({ repo, tip }: Snapshot, kind: IndexKind<Segment>, files: Map<string, TreeEntry>) {
  const units = [...byUnit(files).values()]
  const parts: Part<Segment>[] = []
  for (let at = 0; at < units.length; at += UNITS_PER_SEGMENT) {
    if (units.length > UNITS_PER_SEGMENT) reportProgress('Indexing the memory', at, units.length)
    const entries = units.slice(at, at + UNITS_PER_SEGMENT).flatMap((unit) => [...unit])
    const segment = kind.build(byUnit(new Snapshot(repo, tip).readEntries(entries)))
    if (kind.unitsOf(segment).length === 0) continue
    const name = randomId()
    kind.save(repo, `${kind.name}/${name}`, segment)
    parts.push({ name, segment, struck: [] })
  }
  return parts
}

function changedUnits({ repo, tip = '' }: Snapshot, { folders }: Pick<IndexKind<unknown>, 'folders'>, since: string) {
  const changes = diffTrees(repo, since, tip, folders)
  return changes && new Set(changes.map(({ path }) => unitOf(path)))
}

function updated<Segment>(
  memory: Snapshot,
  kind: IndexKind<Segment>,
  parts: readonly Part<Segment>[],
  changed: Set<string>,
  mergeLimit: number,
): Part<Segment>[] {
  const kept = parts.map((part) => {
    const touched = kind.unitsOf(part.segment).flatMap((unit, at) => (changed.has(unit) ? at : []))
    return { ...part, struck: [...new Set([...part.struck, ...touched])] }
  })
  const due = [...changed]
  for (let last = kept.at(-1); last; last = kept.at(-1)) {
    const gone = new Set(last.struck)
    const live = kind.unitsOf(last.segment).filter((_, at) => !gone.has(at))
    if (live.length > due.length || live.length + due.length > mergeLimit) break
    due.push(...live)
    kept.pop()
  }
  const inUse = kept.filter(({ segment, struck }) => struck.length < kind.unitsOf(segment).length)
  return [...inUse, ...indexed(memory, kind, memory.list(...due))]
}

/** A segment that no manifest has named may be one that another process is writing, so it gets some time. */
function removeUnused(repo: Repo, kind: Named, before: readonly string[], now: readonly string[]): void {
  try {
    for (const name of listFolder(localPath(repo, 'cache', kind.name))) {
      const path = localPath(repo, 'cache', kind.name, name)
      if (name === 'manifest' || now.includes(name)) continue
      if (before.includes(name) || Date.now() - statSync(path).mtimeMs > ABANDONED_MS) rmSync(path, { recursive: true })
    }
  } catch {} // the next update tries again
}

function openIndex<Segment>(
  memory: Snapshot,
  kind: IndexKind<Segment>,
  saved: SavedIndex<Segment> | undefined,
  mergeLimit: number,
  afresh: boolean,
) {
  const { repo, tip } = memory
  if (!tip) return []
  const old = afresh ? undefined : saved
  if (old?.tip === tip) return old.open()

  const changed = old && changedUnits(memory, kind, old.tip)
  const parts = changed
    ? updated(memory, kind, old.open(), changed, mergeLimit)
    : indexed(memory, kind, memory.list(...kind.folders))
  const manifest: Manifest = { tip, parts: parts.map(({ name, struck }) => ({ name, struck })) }
  writeCache(repo, manifestName(kind), manifest)
  removeUnused(
    repo,
    kind,
    saved?.names ?? [],
    parts.map(({ name }) => name),
  )
  return parts
}

/** Runs the task on an index that is up to date. One that proves damaged is built again. */
export function withIndex<Segment, Result>(
  memory: Snapshot,
  kind: IndexKind<Segment>,
  task: (parts: Part<Segment>[]) => Result,
  mergeLimit = MERGED_WHILE_WAITING,
): Result {
  const saved = savedIndex(memory.repo, kind)
  try {
    return task(openIndex(memory, kind, saved, mergeLimit, false))
  } catch (error) {
    if (!(error instanceof DamagedCache)) throw error
    if (wasReplaced(memory.repo, kind, saved)) return withIndex(memory, kind, task, mergeLimit)
    return task(openIndex(memory, kind, saved, mergeLimit, true))
  }
}

/** The clock is asked first, since listing a long history takes time too. */
function unitsIfYoung(memory: Snapshot, { folders }: Pick<IndexKind<unknown>, 'folders'>): Set<string> | undefined {
  return memory.clock() <= YOUNG_CLOCK ? new Set([...memory.list(...folders).keys()].map(unitOf)) : undefined
}

/** Indexes in passing the little that has changed since the index was saved. Undefined if that is more than a few files. */
function indexIfNear<Segment>(memory: Snapshot, kind: IndexKind<Segment>, saved: SavedIndex<Segment> | undefined) {
  const parts = saved?.open() ?? []
  if (saved?.tip === memory.tip) return parts
  const changed = saved ? changedUnits(memory, kind, saved.tip) : unitsIfYoung(memory, kind)
  if (!changed || changed.size > MERGED_WHILE_WAITING) return undefined
  return updated(memory, { ...kind, save() {} }, parts, changed, 0)
}

/**
 * For hooks, which run side by side and may not wait, so it saves nothing. Undefined if the index is missing, far behind
 * or damaged, which the worker then mends.
 */
export function tryIndex<Segment, Result>(
  memory: Snapshot,
  kind: IndexKind<Segment>,
  task: (parts: Part<Segment>[]) => Result,
): Result | undefined {
  if (!memory.tip) return task([])
  const saved = savedIndex(memory.repo, kind)
  try {
    const parts = indexIfNear(memory, kind, saved)
    return parts && task(parts)
  } catch (error) {
    if (!(error instanceof DamagedCache)) throw error
    if (wasReplaced(memory.repo, kind, saved)) return tryIndex(memory, kind, task)
    removeCache(memory.repo, manifestName(kind))
    return undefined
  }
}
