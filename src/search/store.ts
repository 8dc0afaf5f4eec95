import { existsSync, rmSync, statSync } from 'node:fs'
import { diffTrees, type TreeEntry } from '../git/read-objects.ts'
import type { Repo } from '../git/repo.ts'
import { readCache, readCacheEntry, writeCache, writeCacheEntry } from '../memory/cache.ts'
import { localPath, randomId } from '../memory/local.ts'
import { Snapshot } from '../memory/snapshot.ts'
import { listFolder } from '../util/files.ts'
import { reportProgress } from '../util/progress.ts'
import { byUnit, documentsOf, SEARCHED_FOLDERS, unitOf } from './documents.ts'
import { buildSegment, type Segment, type Shard, type Table } from './segment.ts'

/**
 * The index in the cache. What the branch's diff touches is struck out of the old segments and goes into a new one,
 * which takes in the last segments while they are no larger than it, so that their number stays logarithmic.
 */

const FOLDER = 'search-4'
const MANIFEST = `${FOLDER}/manifest`
/** Bounds the memory and the time that building one segment takes. */
const UNITS_PER_SEGMENT = 2500
const ABANDONED_MS = 10 * 60_000

export interface Part {
  name: string
  segment: Segment
  /** Indices of the units that have since changed or gone. */
  struck: number[]
}

interface Manifest {
  tip: string
  parts: Omit<Part, 'segment'>[]
}

/** A file of the index is missing or fails its checksum. */
class DamagedIndex extends Error {}

function whole<Value>(value: Value | undefined): Value {
  if (!value) throw new DamagedIndex()
  return value
}

function openSegment(repo: Repo, name: string): Segment {
  const shards: Shard[] = []
  return {
    table: whole(readCache<Table>(repo, `${FOLDER}/${name}/table`)),
    shard(number) {
      shards[number] ??= whole(readCacheEntry(repo, `${FOLDER}/${name}/${number}`)).bytes(0)
      return shards[number]
    },
  }
}

/** The new segments stay in memory too, so a search works where the cache cannot be written. */
function indexed({ repo, tip }: Snapshot, files: Map<string, TreeEntry>): Part[] {
  const units = [...byUnit(files).values()]
  const parts: Part[] = []
  for (let at = 0; at < units.length; at += UNITS_PER_SEGMENT) {
    if (units.length > UNITS_PER_SEGMENT) reportProgress('Indexing the memory', at, units.length)
    const entries = units.slice(at, at + UNITS_PER_SEGMENT).flatMap((unit) => [...unit])
    const texts = byUnit(new Snapshot(repo, tip).readEntries(entries))
    const segment = buildSegment([...texts].map(([unit, own]) => [unit, documentsOf(unit, own)]))
    if (segment.table.units.length === 0) continue
    const name = randomId()
    for (let number = 0; number < segment.table.shards; number++) {
      writeCacheEntry(repo, `${FOLDER}/${name}/${number}`, null, [segment.shard(number)])
    }
    writeCache(repo, `${FOLDER}/${name}/table`, segment.table)
    parts.push({ name, segment, struck: [] })
  }
  return parts
}

function liveUnits({ segment, struck }: Part): string[] {
  const gone = new Set(struck)
  return segment.table.units.filter((_, at) => !gone.has(at))
}

function updated(memory: Snapshot, parts: readonly Part[], changed: Set<string>, mergeLimit: number): Part[] {
  const kept = parts.map((part) => {
    const touched = part.segment.table.units.flatMap((unit, at) => (changed.has(unit) ? at : []))
    return { ...part, struck: [...new Set([...part.struck, ...touched])] }
  })
  const due = [...changed]
  for (let last = kept.at(-1); last; last = kept.at(-1)) {
    const live = liveUnits(last)
    if (live.length > due.length || live.length + due.length > mergeLimit) break
    due.push(...live)
    kept.pop()
  }
  const inUse = kept.filter(({ segment, struck }) => struck.length < segment.table.units.length)
  return [...inUse, ...indexed(memory, memory.list(...due))]
}

/** A segment that no manifest has named may be one that another process is writing, so it gets some time. */
function removeUnused(repo: Repo, before: Manifest | undefined, parts: readonly Part[]): void {
  try {
    for (const name of listFolder(localPath(repo, 'cache', FOLDER))) {
      const path = localPath(repo, 'cache', FOLDER, name)
      const isIn = (list: Manifest['parts'] | readonly Part[] = []) => list.some((part) => part.name === name)
      if (name === 'manifest' || isIn(parts)) continue
      if (isIn(before?.parts) || Date.now() - statSync(path).mtimeMs > ABANDONED_MS) rmSync(path, { recursive: true })
    }
  } catch {} // the next update tries again
}

function openIndex(memory: Snapshot, tip: string, mergeLimit: number, afresh: boolean): Part[] {
  const { repo } = memory
  const manifest = readCache<Manifest>(repo, MANIFEST)
  const old = afresh ? undefined : manifest
  const opened = () => (old?.parts ?? []).map((part) => ({ ...part, segment: openSegment(repo, part.name) }))
  if (old?.tip === tip) return opened()

  const changes = old && diffTrees(repo, old.tip, tip, SEARCHED_FOLDERS)
  const parts = changes
    ? updated(memory, opened(), new Set(changes.map(({ path }) => unitOf(path))), mergeLimit)
    : indexed(memory, memory.list(...SEARCHED_FOLDERS))
  writeCache(repo, MANIFEST, { tip, parts: parts.map(({ name, struck }) => ({ name, struck })) } satisfies Manifest)
  removeUnused(repo, manifest, parts)
  return parts
}

/** A user is waiting during a search, so larger merges are left to the worker. */
const MERGED_WHILE_SEARCHING = 16

/** Runs the task on an index that is up to date. One that proves damaged is built again. */
export function withIndex<Result>(
  memory: Snapshot,
  task: (parts: Part[]) => Result,
  mergeLimit = MERGED_WHILE_SEARCHING,
): Result {
  if (!memory.tip) return task([])
  try {
    return task(openIndex(memory, memory.tip, mergeLimit, false))
  } catch (error) {
    if (!(error instanceof DamagedIndex)) throw error
    return task(openIndex(memory, memory.tip, mergeLimit, true))
  }
}

/** Updates the index only if there is one, so that someone who never searches pays nothing. */
export function refreshIndex(memory: Snapshot): void {
  if (existsSync(localPath(memory.repo, 'cache', MANIFEST))) withIndex(memory, () => {}, UNITS_PER_SEGMENT)
}
