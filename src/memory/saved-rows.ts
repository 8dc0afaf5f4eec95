import type { Repo } from '../git/repo.ts'
import { openCacheFile, readCacheEntry } from './cache.ts'
import { DamagedCache } from './cache-encoding.ts'
import { type KeyedRows, type KeysOf, rowsOfEntry } from './keyed-rows.ts'

/** The rows of a cached file, with its head. */
export interface SavedRows<Head, Row> {
  head: Head
  rows: KeyedRows<Row>
}

/** Reading more than this would hold a hook up. */
export const MAX_QUICK_BYTES = 500_000

/** Undefined if the file is missing or damaged. */
export function readRows<Head, Row>(repo: Repo, name: string, keysOf: KeysOf<Row>): SavedRows<Head, Row> | undefined {
  const entry = readCacheEntry<Head>(repo, name)
  return entry && { head: entry.head, rows: rowsOfEntry(entry, keysOf) }
}

/**
 * The same, but `find` reads only what it gives. It is for a reader who takes the rows as the worker last left them:
 * if the file is replaced it goes on in the new one, and a damaged part gives no rows until the worker has rebuilt it.
 */
export function peekRows<Head, Row>(repo: Repo, name: string, keysOf: KeysOf<Row>): SavedRows<Head, Row> | undefined {
  const file = openCacheFile<Head>(repo, name)
  let saved: SavedRows<Head, Row> | undefined
  function attempt<Result>(task: (saved: SavedRows<Head, Row>) => Result): Result | undefined {
    const isFirstReading = !saved
    try {
      if (!saved) {
        const entry = file.entry()
        saved = { head: entry.head, rows: rowsOfEntry(entry, keysOf) }
      }
      return task(saved)
    } catch (error) {
      if (!(error instanceof DamagedCache)) throw error
      saved = undefined
    } finally {
      file.close()
    }
    return isFirstReading ? undefined : attempt(task)
  }
  return attempt(({ head, rows: { size } }) => ({
    head,
    rows: {
      size,
      find: (key) => attempt(({ rows }) => rows.find(key)) ?? [],
      [Symbol.iterator]: () => (readRows(repo, name, keysOf)?.rows ?? [])[Symbol.iterator](),
    },
  }))
}
