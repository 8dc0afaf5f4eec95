import { join } from 'node:path'
import { listFolder } from '../util/files.ts'
import type { Repo } from './repo.ts'
import { asLines, fieldsOf, git, gitBytes, tryGit } from './run.ts'

export interface TreeEntry {
  /** Six octal digits. */
  mode: string
  oid: string
  /** Where the listing gave it. */
  size?: number
}

interface ObjectInfo {
  oid: string
  type: string
  size: number
}

export const FILE_MODE = '100644'
export const TREE_MODE = '040000'
export const GITLINK_MODE = '160000'
export const LINK_MODE = '120000'

export const isSameEntry = (a: TreeEntry | undefined, b: TreeEntry | undefined): boolean =>
  a?.oid === b?.oid && a?.mode === b?.mode

/** For each name (an id, or `commit:path`) what it is, or undefined where there is no such object. */
export function describeObjects(repo: Repo, names: readonly string[]): (ObjectInfo | undefined)[] {
  if (names.length === 0) return []
  const lines = git(repo, ['cat-file', '--batch-check', '--buffer'], { input: asLines(names) }).split('\n')
  return lines.map((line) => {
    const [, oid, type, size] = /^([0-9a-f]+) (blob|tree|commit|tag) (\d+)$/.exec(line) ?? []
    return oid && type ? { oid, type, size: Number(size) } : undefined
  })
}

/** The content of each named object, in one process. Check sizes first where a teammate chose them. */
export function readObjects(repo: Repo, names: readonly string[]): (Buffer | undefined)[] {
  if (names.length === 0) return []
  return parseBatch(gitBytes(repo, ['cat-file', '--batch', '--buffer'], { input: asLines(names) }), names)
}

/** The output of `cat-file --batch` for these names. */
export function parseBatch(output: Buffer, names: readonly string[]): (Buffer | undefined)[] {
  let at = 0
  return names.map(() => {
    const headerEnd = output.indexOf(0x0a, at)
    const size = /^[0-9a-f]+ \w+ (\d+)$/.exec(output.toString('latin1', at, headerEnd))?.[1]
    at = headerEnd + 1
    if (size === undefined) return undefined
    const content = output.subarray(at, at + Number(size))
    at += content.length + 1
    return content
  })
}

/** In a partial clone, asking for the size of a file that is not there may fetch it. */
export const hasEveryObject = (repo: Repo): boolean =>
  !listFolder(join(repo.commonDir, 'objects', 'pack')).some((name) => name.endsWith('.promisor'))

const DEPTHS = { files: ['-r'], 'files with sizes': ['-r', '-l'], 'files and folders': ['-r', '-t'], children: ['-t'] }

/** Entries by path, at or under the paths. `children` stops at what a path ending in `/` holds, and its parents. */
export function listTree(
  repo: Repo,
  commit: string,
  paths: readonly string[],
  depth: keyof typeof DEPTHS = 'files',
): Map<string, TreeEntry> {
  const output = git(repo, ['ls-tree', '-z', '--full-tree', ...DEPTHS[depth], commit, '--', ...paths])
  const entries = new Map<string, TreeEntry>()
  for (const field of fieldsOf(output)) {
    const tab = field.indexOf('\t')
    const [mode = '', , oid = '', size = ''] = field.slice(0, tab).split(/ +/)
    entries.set(field.slice(tab + 1), /^\d/.test(size) ? { mode, oid, size: Number(size) } : { mode, oid })
  }
  return entries
}

export interface TreeChange {
  path: string
  before?: TreeEntry
  after?: TreeEntry
}

/** The files that differ, or undefined if one of the commits is gone. */
export function diffTrees(
  repo: Repo,
  from: string,
  to: string,
  paths: readonly string[] = [],
): TreeChange[] | undefined {
  const output = tryGit(repo, ['diff-tree', '-r', '-z', '--no-renames', '--no-abbrev', from, to, '--', ...paths])
  return output === undefined ? undefined : parseRawDiff(output)
}

/** The output of `diff-tree -z`. A renamed file is one change, at its new path. */
export function parseRawDiff(output: string): TreeChange[] {
  const entry = (mode = '', oid = '') => (mode === '000000' ? undefined : { mode, oid })
  const fields = fieldsOf(output)
  const changes: TreeChange[] = []
  for (let at = 0; at < fields.length; at++) {
    const [oldMode, newMode, oldId, newId, status = ''] = (fields[at] ?? '').slice(1).split(' ')
    at += status.startsWith('R') ? 2 : 1
    changes.push({ path: fields[at] ?? '', before: entry(oldMode, oldId), after: entry(newMode, newId) })
  }
  return changes
}

/** The values of one trailer in the newest commits, newest first. */
export function recentTrailers(repo: Repo, tip: string, key: string, commits: number): string[] {
  const format = `--format=%(trailers:key=${key},valueonly)`
  return git(repo, ['rev-list', `--max-count=${commits}`, format, tip, '--'])
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('commit '))
}

const BATCH_BYTES = 48 * 1024 * 1024

/** The content of each file, a bounded batch at a time. Files that are missing or over `limit` are left out. */
export function* inBatches<File extends { oid: string }>(
  repo: Repo,
  files: readonly File[],
  limit: number,
): Generator<[File, Buffer][]> {
  const idsOf = (some: readonly File[]) => some.map(({ oid }) => oid)
  const read = (batch: File[]) =>
    readObjects(repo, idsOf(batch)).flatMap((bytes, at): [File, Buffer][] => {
      const file = batch[at]
      return bytes && file ? [[file, bytes]] : []
    })
  let batch: File[] = []
  let size = 0
  for (const [at, object] of describeObjects(repo, idsOf(files)).entries()) {
    const file = files[at]
    if (!file || object?.type !== 'blob' || object.size > limit) continue
    batch.push(file)
    size += object.size
    if (size < BATCH_BYTES) continue
    yield read(batch)
    batch = []
    size = 0
  }
  if (batch.length > 0) yield read(batch)
}
