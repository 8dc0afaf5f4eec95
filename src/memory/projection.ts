import { diffTrees, type TreeEntry } from '../git/read-objects.ts'
import type { Repo } from '../git/repo.ts'
import { reportProgress } from '../util/progress.ts'
import { addWarning, warningsDuring } from '../util/warnings.ts'
import { cacheBytes, readCache, writeCache, writeCacheEntry } from './cache.ts'
import { type KeyedRows, type KeysOf, partsOfRows, rowsOfEntry } from './keyed-rows.ts'
import { type FileRows, Projected } from './projected.ts'
import { MAX_QUICK_BYTES, peekRows, readRows } from './saved-rows.ts'
import { isOrdinaryFile, Snapshot } from './snapshot.ts'

/**
 * Rows derived from the files under some folders. They are cached in two files, so that following the branch's diff
 * rewrites only the small one, `recent`. When that has grown it is folded into the other, `older`.
 */
export interface Projection<Row> {
  /** Its name in the cache, ending in a version. */
  name: string
  folders: string[]
  /** Plain JSON, from this one file alone. Readers share the rows, and must not change them. */
  rowsOf(path: string, text: string): Row[]
  /** What a row can be found by. The first key is what is counted. */
  keysOf?: KeysOf<Row>
}

interface Recent<Row> {
  tip: string
  /** The tip at which `older` was written, if it was. */
  olderTip?: string
  files: FileRows<Row>[]
  /** How many different first keys the rows have. */
  count: number
  /** Warnings by path, so that a skipped file is still reported when its rows come from the cache. */
  warnings: Record<string, string[]>
}

interface Stored<Row> {
  recent: Recent<Row>
  older?: KeyedRows<FileRows<Row>>
}

export interface OpenProjection<Row> {
  rows: Projected<Row>
  count: number
  /** The tip that it is of, which is an earlier one or none if it lags. */
  tip: string | undefined
}

// Bounds the memory that a cold read of a long history takes.
const FILES_PER_READ = 2000
const MAX_RECENT_FILES = 100

// They share a folder, so that the one which is seldom written does not pass for stale.
const recentName = (name: string) => `${name}.files/recent`
const olderName = (name: string) => `${name}.files/older`

const noKeys = () => []
const keysOfFile =
  <Row>({ keysOf = noKeys }: Projection<Row>): KeysOf<FileRows<Row>> =>
  ([path, rows]) => [path, ...rows.flatMap(keysOf)]

const projectedOf = <Row>({ older, recent }: Stored<Row>, { keysOf = noKeys }: Projection<Row>) =>
  new Projected(older, new Map(recent.files), keysOf)

/** The last `older` of each projection that this process read. What a tip projects to never changes. */
const lastOlder = new Map<string, { tip: string; rows: KeyedRows<unknown> }>()

function readOlder<Row>(repo: Repo, projection: Projection<Row>, tip: string, isPeeked: boolean): Stored<Row>['older'] {
  const known = lastOlder.get(projection.name)
  if (known?.tip === tip) return known.rows as KeyedRows<FileRows<Row>>
  const saved = (isPeeked ? peekRows : readRows)(repo, olderName(projection.name), keysOfFile(projection))
  if (saved?.head !== tip) return undefined
  if (!isPeeked) lastOlder.set(projection.name, { tip, rows: saved.rows })
  return saved.rows
}

function readStored<Row>(repo: Repo, projection: Projection<Row>, isPeeked: boolean): Stored<Row> | undefined {
  function read(): Stored<Row> | undefined {
    const recent = readCache<Recent<Row>>(repo, recentName(projection.name))
    if (!recent?.olderTip) return recent && { recent }
    const older = readOlder(repo, projection, recent.olderTip, isPeeked)
    return older && { recent, older }
  }
  // Another process may have been between its two writes.
  return read() ?? read()
}

/** Each file's rows. It adds the files' warnings to `warnings`. */
function project<Row>(
  { repo, tip }: Snapshot,
  projection: Projection<Row>,
  entries: readonly [string, TreeEntry][],
  warnings: Recent<Row>['warnings'],
): Map<string, Row[]> {
  const files = new Map<string, Row[]>()
  for (let at = 0; at < entries.length; at += FILES_PER_READ) {
    if (entries.length > FILES_PER_READ) reportProgress('Reading the memory', at, entries.length)
    const texts = new Snapshot(repo, tip).readEntries(entries.slice(at, at + FILES_PER_READ), (warning, path) => {
      warnings[path] = [warning]
    })
    for (const [path, text] of texts) {
      const raised = warningsDuring(() => {
        const rows = projection.rowsOf(path, text)
        if (rows.length > 0) files.set(path, rows)
      })
      if (raised.length > 0) warnings[path] = raised
    }
  }
  return files
}

const countedKeys = <Row>({ keysOf = noKeys }: Projection<Row>, rows: readonly Row[]) =>
  new Set(rows.flatMap((row) => keysOf(row)[0] ?? []))

function built<Row>(memory: Snapshot, tip: string, projection: Projection<Row>): Stored<Row> {
  const warnings = {}
  const files = project(memory, projection, [...memory.list(...projection.folders)], warnings)
  return {
    recent: { tip, files: [...files], count: countedKeys(projection, [...files.values()].flat()).size, warnings },
  }
}

/** Undefined if the stored tip has gone. */
function updated<Row>(memory: Snapshot, tip: string, projection: Projection<Row>, stored: Stored<Row>) {
  const changes = diffTrees(memory.repo, stored.recent.tip, tip, projection.folders)
  if (!changes) return undefined
  const { warnings } = stored.recent
  for (const { path } of changes) delete warnings[path]
  const entries = changes.flatMap(({ path, after }): [string, TreeEntry][] =>
    after && isOrdinaryFile(after) ? [[path, after]] : [],
  )
  const fresh = project(memory, projection, entries, warnings)

  const before = projectedOf(stored, projection)
  const touched = changes.map(({ path }) => path).filter((path) => fresh.has(path) || before.ofFile(path).length > 0)
  const files = new Map([
    ...stored.recent.files,
    ...touched.map((path): FileRows<Row> => [path, fresh.get(path) ?? []]),
  ])
  const next = { older: stored.older, recent: { ...stored.recent, tip, files: [...files] } }
  const after = projectedOf(next, projection)
  const changedRows = touched.flatMap((path) => [...before.ofFile(path), ...after.ofFile(path)])
  for (const key of countedKeys(projection, changedRows))
    next.recent.count += Math.sign(after.find(key).length) - Math.sign(before.find(key).length)
  return next
}

function folded<Row>(repo: Repo, projection: Projection<Row>, stored: Stored<Row>): Stored<Row> {
  const { tip } = stored.recent
  const parts = partsOfRows([...projectedOf(stored, projection).files()], keysOfFile(projection))
  const older = rowsOfEntry(writeCacheEntry(repo, olderName(projection.name), tip, parts), keysOfFile(projection))
  lastOlder.set(projection.name, { tip, rows: older })
  return { older, recent: { ...stored.recent, olderTip: tip, files: [] } }
}

function upToDate<Row>(memory: Snapshot, tip: string, projection: Projection<Row>, stored?: Stored<Row>): Stored<Row> {
  const next = (stored && updated(memory, tip, projection, stored)) ?? built(memory, tip, projection)
  const kept = next.recent.files.length > MAX_RECENT_FILES ? folded(memory.repo, projection, next) : next
  writeCache(memory.repo, recentName(projection.name), kept.recent)
  return kept
}

/** The size of a projection in the cache, or undefined if it is not there. */
export function projectionBytes(repo: Repo, name: string): number | undefined {
  const recent = cacheBytes(repo, recentName(name))
  return recent && recent + (cacheBytes(repo, olderName(name)) ?? 0)
}

const MAX_QUICK_DAYS = 120

/** Whether reading all of it would hold a hook up. */
export function isSlowToRead(memory: Snapshot, name: string): boolean {
  const bytes = projectionBytes(memory.repo, name)
  return bytes === undefined ? memory.children('daily').length > MAX_QUICK_DAYS : bytes > MAX_QUICK_BYTES
}

/** With `mayLag`, a large one is given as the worker last left it, since the diff since then may be of any size. */
export function openProjection<Row>(
  memory: Snapshot,
  projection: Projection<Row>,
  { mayLag = false } = {},
): OpenProjection<Row> {
  const { repo, tip } = memory
  const isPeeked = mayLag && (projectionBytes(repo, projection.name) ?? 0) > MAX_QUICK_BYTES
  let stored = tip ? readStored(repo, projection, isPeeked) : undefined
  if (tip && stored?.recent.tip !== tip && !isPeeked && !(mayLag && isSlowToRead(memory, projection.name)))
    stored = upToDate(memory, tip, projection, stored)
  if (!stored) return { rows: new Projected<Row>(undefined, new Map(), noKeys), count: 0, tip: undefined }
  for (const warning of Object.values(stored.recent.warnings).flat()) addWarning(warning)
  return { rows: projectedOf(stored, projection), count: stored.recent.count, tip: stored.recent.tip }
}

/** All the rows, by path. In a long history, prefer to find a few with `openProjection`. */
export const readProjection = <Row>(memory: Snapshot, projection: Projection<Row>): Row[] =>
  openProjection(memory, projection).rows.all()
