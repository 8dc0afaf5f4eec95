import {
  describeObjects,
  hasEveryObject,
  listTree,
  readObjects,
  recentTrailers,
  type TreeEntry,
} from '../git/read-objects.ts'
import type { Repo } from '../git/repo.ts'
import { decodeText } from '../util/encoding.ts'
import { LIMITS, overLimit } from '../util/limits.ts'
import { addWarning } from '../util/warnings.ts'
import { FORGOTTEN, isSessionPath, isUnder } from './paths.ts'

/** The files of the memory, as committed or as a change would leave them. */
export interface Files {
  /** Every ordinary file at or under these paths. */
  list(...paths: string[]): Map<string, TreeEntry>
  /** The text of every file at or under these paths. One that is too large or not fetched is skipped with a warning. */
  readAll(...paths: string[]): Map<string, string>
  read(path: string): string | undefined
  /** Names of the sessions, and ids of the events, that have a tombstone. */
  forgotten(): Set<string>
}

export const CLOCK_TRAILER = 'Baton-Clock'
/** Far above any real clock, and far enough below 2^53 that counting on from it stays exact. */
export const MAX_CLOCK = 2 ** 48
// Looks past commits that were made without Baton, such as an edit on the forge.
const COMMITS_SEARCHED_FOR_CLOCK = 50
const MAX_PATHS_PER_CALL = 500

export const isOrdinaryFile = (entry: TreeEntry): boolean => entry.mode.startsWith('100')
export const tombstoneIds = (files: Files): Set<string> =>
  new Set([...files.list(FORGOTTEN).keys()].map((path) => path.slice(FORGOTTEN.length + 1)))

const filesUnder = (files: readonly [string, TreeEntry][], folder: string) =>
  files.filter(([path]) => isUnder(path, folder))

/** The memory at one commit. With no tip it is empty. */
export class Snapshot implements Files {
  private readonly texts = new Map<string, string>()
  private readonly listings = new Map<string, Map<string, TreeEntry>>()
  private readonly preloaded = new Map<string, [string, TreeEntry][]>()

  constructor(
    readonly repo: Repo,
    readonly tip: string | undefined,
  ) {}

  /** Lists and reads these folders at once, so that many small reads within them start no more processes. */
  preload(folders: readonly string[]): void {
    const files = [...this.list(...folders)]
    this.readEntries(files, () => {})
    for (const folder of folders) this.preloaded.set(folder, filesUnder(files, folder))
  }

  private listPreloaded(path: string): [string, TreeEntry][] | undefined {
    for (const [folder, files] of this.preloaded) if (isUnder(path, folder)) return filesUnder(files, path)
    return undefined
  }

  list(...paths: string[]): Map<string, TreeEntry> {
    const preloaded = paths.map((path) => this.listPreloaded(path))
    if (preloaded.every((files) => files !== undefined)) return new Map(preloaded.flat())
    const key = paths.join('\0')
    const known = this.listings.get(key)
    if (known) return new Map(known)
    const files = new Map<string, TreeEntry>()
    const depth = hasEveryObject(this.repo) ? 'files with sizes' : 'files'
    for (let at = 0; this.tip && at < paths.length; at += MAX_PATHS_PER_CALL) {
      for (const [path, entry] of listTree(this.repo, this.tip, paths.slice(at, at + MAX_PATHS_PER_CALL), depth)) {
        if (isOrdinaryFile(entry)) files.set(path, entry)
      }
    }
    this.listings.set(key, files)
    return new Map(files)
  }

  /** The names directly inside a folder, sorted. */
  children(folder: string): string[] {
    const paths = this.tip ? [...listTree(this.repo, this.tip, [`${folder}/`], 'children').keys()] : []
    return paths.flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : [])).sort()
  }

  /** The texts of files that were listed, by path. */
  readEntries(
    entries: Iterable<readonly [string, TreeEntry]>,
    warn: (warning: string, path: string) => void = addWarning,
  ): Map<string, string> {
    const files = [...entries]
    const unread = files.filter(([, { oid }]) => !this.texts.has(oid))
    const unsized = unread.flatMap(([, { oid, size }]) => (size === undefined ? oid : []))
    const sizes = new Map(describeObjects(this.repo, unsized).map((object) => [object?.oid, object?.size]))
    const readable = unread.flatMap(([path, { oid, size = sizes.get(oid) }]) => {
      const limit = isSessionPath(path) ? 'sessionBytes' : 'recordBytes'
      if (size !== undefined && size <= LIMITS[limit]) return [oid]
      warn(`Skipped ${path}: it is ${size === undefined ? 'not fetched' : overLimit(limit, size)}.`, path)
      return []
    })
    for (const [at, content] of readObjects(this.repo, readable).entries()) {
      if (content) this.texts.set(readable[at] ?? '', decodeText(content))
    }
    return new Map(
      files.flatMap(([path, { oid }]) => {
        const text = this.texts.get(oid)
        return text === undefined ? [] : [[path, text] as const]
      }),
    )
  }

  readAll(...paths: string[]): Map<string, string> {
    return this.readEntries(this.list(...paths))
  }

  read(path: string): string | undefined {
    return this.readAll(path).get(path)
  }

  forgotten(): Set<string> {
    return tombstoneIds(this)
  }

  /** The highest logical clock so far. */
  clock(): number {
    const clocks = this.tip ? recentTrailers(this.repo, this.tip, CLOCK_TRAILER, COMMITS_SEARCHED_FOR_CLOCK) : []
    return Math.max(0, ...clocks.map(Number).filter((clock) => Number.isInteger(clock) && clock < MAX_CLOCK))
  }
}
