import { diffTrees, type TreeEntry } from '../git/read-objects.ts'
import { reportProgress } from '../util/progress.ts'
import { addWarning, warningsDuring } from '../util/warnings.ts'
import { readCache, writeCache } from './cache.ts'
import { isOrdinaryFile, Snapshot } from './snapshot.ts'

/** Rows derived from the files under some folders. They are cached, and updated from the branch's diff. */
export interface Projection<Row> {
  /** Its name in the cache, ending in a version. */
  name: string
  folders: string[]
  /** Plain JSON, from this one file alone. */
  rowsOf(path: string, text: string): Row[]
}

interface Cached<Row> {
  tip: string
  rows: Record<string, Row[]>
  /** Warnings by path, so that a skipped file is still reported when its rows come from the cache. */
  warnings: Record<string, string[]>
}

// Bounds the memory that a cold read of a long history takes.
const FILES_PER_READ = 2000

function updated<Row>(
  memory: Snapshot,
  tip: string,
  projection: Projection<Row>,
  cached: Cached<Row> | undefined,
): Cached<Row> {
  const changes = cached && diffTrees(memory.repo, cached.tip, tip, projection.folders)
  const { rows, warnings }: Cached<Row> = changes ? cached : { tip, rows: {}, warnings: {} }
  const toRead: [string, TreeEntry][] = changes ? [] : [...memory.list(...projection.folders)]
  for (const { path, after } of changes ?? []) {
    delete rows[path]
    delete warnings[path]
    if (after && isOrdinaryFile(after)) toRead.push([path, after])
  }
  for (let at = 0; at < toRead.length; at += FILES_PER_READ) {
    if (toRead.length > FILES_PER_READ) reportProgress('Reading the memory', at, toRead.length)
    const batch = toRead.slice(at, at + FILES_PER_READ)
    const skipped = new Map<string, string>()
    const texts = new Snapshot(memory.repo, tip).readEntries(batch, (warning, path) => skipped.set(path, warning))
    for (const [path, warning] of skipped) warnings[path] = [warning]
    for (const [path, text] of texts) {
      const raised = warningsDuring(() => {
        const own = projection.rowsOf(path, text)
        if (own.length > 0) rows[path] = own
      })
      if (raised.length > 0) warnings[path] = raised
    }
  }
  return { tip, rows, warnings }
}

/** In no particular order. */
export function readProjection<Row>(memory: Snapshot, projection: Projection<Row>): Row[] {
  if (!memory.tip) return []
  let cached = readCache<Cached<Row>>(memory.repo, projection.name)
  if (cached?.tip !== memory.tip) {
    cached = updated(memory, memory.tip, projection, cached)
    writeCache(memory.repo, projection.name, cached)
  }
  for (const warning of Object.values(cached.warnings).flat()) addWarning(warning)
  return Object.values(cached.rows).flat()
}
