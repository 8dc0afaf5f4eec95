import { FORGOTTEN, isUnder } from '../paths.ts'
import type { Files } from '../snapshot.ts'

/** A tombstone is shared and kept for good, so it holds ids and never text. */
export interface Tombstone {
  /** A session's name, the id of an event or of a session's item, or an id from `part-ids.ts`. */
  id: string
  /** For an item, the name of its session. */
  session?: string
  /** For a session, the id that its agent gave it. */
  source?: string
  /** True if the record is nowhere in the history of the commit that has this tombstone. */
  purged: boolean
}

export const tombstonePath = (id: string): string => `${FORGOTTEN}/${id}`
export const isTombstonePath = (path: string): boolean => path !== FORGOTTEN && isUnder(path, FORGOTTEN)

export const formatTombstone = ({ id, session, source, purged }: Tombstone): string =>
  Object.entries({ id, session, source, purged })
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}\n`))
    .join('')

/** The id is the file's name, so a damaged file still forgets its record. */
export function parseTombstone(id: string, text: string): Tombstone {
  const field = (key: string) => new RegExp(`^${key}: *([\\w.:-]+) *$`, 'm').exec(text)?.[1]
  return { id, session: field('session'), source: field('source'), purged: field('purged') === 'true' }
}

export function readTombstones(files: Files): Tombstone[] {
  const texts = files.readAll(FORGOTTEN)
  return [...files.forgotten()].map((id) => parseTombstone(id, texts.get(tombstonePath(id)) ?? ''))
}

/** The purges that the first list has and the second lacks. */
export function purgesBeyond(these: readonly Tombstone[], those: readonly Tombstone[]): Tombstone[] {
  const done = new Set(those.flatMap(({ id, purged }) => (purged ? id : [])))
  return these.filter(({ id, purged }) => purged && !done.has(id))
}
