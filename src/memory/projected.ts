import { compareText } from '../util/text.ts'
import type { KeyedRows, KeysOf } from './keyed-rows.ts'

/** A projection's rows at one tip: many older files that are parsed on demand, and the few that changed since. Pure. */

export type FileRows<Row> = [path: string, rows: Row[]]

const lastPathFirst = (a: FileRows<unknown>, b: FileRows<unknown>): number => compareText(b[0], a[0])

export class Projected<Row> {
  private recentByKey?: Map<string, Row[]>

  /** `older` has the last path first. A file in `recent` hides its older version, and has no rows if it has gone. */
  constructor(
    private readonly older: KeyedRows<FileRows<Row>> | undefined,
    private readonly recent: ReadonlyMap<string, Row[]>,
    private readonly keysOf: KeysOf<Row>,
  ) {}

  /** The files that have rows, the last path first. Under a folder of days, that is the newest day first. */
  *files(): Generator<FileRows<Row>> {
    const waiting = [...this.recent].filter(([, rows]) => rows.length > 0).sort((a, b) => lastPathFirst(b, a))
    for (const file of this.older ?? []) {
      for (let next = waiting.at(-1); next && lastPathFirst(next, file) < 0; next = waiting.at(-1)) {
        waiting.pop()
        yield next
      }
      if (!this.recent.has(file[0])) yield file
    }
    yield* waiting.reverse()
  }

  /** By path. */
  all(): Row[] {
    return [...this.files()].reverse().flatMap(([, rows]) => rows)
  }

  ofFile(path: string): Row[] {
    return this.recent.get(path) ?? this.older?.find(path).find(([other]) => other === path)?.[1] ?? []
  }

  /** The rows that have this key, in no particular order. */
  find(key: string): Row[] {
    const older = (this.older?.find(key) ?? []).flatMap(([path, rows]) => (this.recent.has(path) ? [] : rows))
    this.recentByKey ??= this.indexRecent()
    return [...older.filter((row) => this.keysOf(row).includes(key)), ...(this.recentByKey.get(key) ?? [])]
  }

  private indexRecent(): Map<string, Row[]> {
    const index = new Map<string, Row[]>()
    for (const row of [...this.recent.values()].flat()) {
      for (const key of new Set(this.keysOf(row))) index.get(key)?.push(row) ?? index.set(key, [row])
    }
    return index
  }
}
