import { copyFileSync, mkdtempSync, rmSync, statSync, utimesSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { TreeEntry } from '../read-objects.ts'
import { parseRawDiff, type TreeChange } from '../read-objects.ts'
import type { Repo } from '../repo.ts'
import { fieldsOf, gitBytes, NO_HOOKS } from '../run.ts'

// A file's name need not be UTF-8, so the code in this folder holds a path as its bytes, one to a character.

export const shownPath = (path: string): string => Buffer.from(path, 'latin1').toString()
export const onDisk = (folder: string, path: string): Buffer =>
  Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, 'latin1')])

const PLAIN = [
  ...NO_HOOKS,
  ...['-c', 'core.splitIndex=false'], // it would write a second file beside the user's index
  ...['-c', 'core.fsmonitor=false'],
  ...['-c', 'core.safecrlf=false'],
]

/** Git with an index, and perhaps an object folder, of its own. */
export class Scratch {
  constructor(
    readonly repo: Repo,
    readonly indexFile: string,
    private readonly env: NodeJS.ProcessEnv = {},
  ) {}

  bytes(args: readonly string[], input?: Buffer): Buffer {
    return gitBytes(this.repo, [...PLAIN, ...args], { input, env: { ...this.env, GIT_INDEX_FILE: this.indexFile } })
  }

  /** `records` go to stdin, each ending in a NUL. */
  run(args: readonly string[], records: readonly string[] = []): string {
    const input = Buffer.from(records.map((record) => `${record}\0`).join(''), 'latin1')
    return this.bytes(args, input).toString('latin1').replace(/\n$/, '')
  }

  copyUsersIndex(): void {
    const source = join(this.repo.gitDir, 'index')
    const stat = statSync(source, { throwIfNoEntry: false })
    if (!stat) return
    copyFileSync(source, this.indexFile)
    // Git rereads a file that is as new as the index. A copy that looked newer would hide an edit.
    utimesSync(this.indexFile, stat.atime, Math.floor(stat.mtimeMs / 1000))
  }

  emptyTree(): string {
    return this.run(['hash-object', '-t', 'tree', '--stdin'])
  }

  /** `sparse` marks an entry that a sparse checkout keeps off the disk. */
  entries(): Map<string, TreeEntry & { sparse: boolean; unmerged: boolean }> {
    return new Map(
      fieldsOf(this.run(['ls-files', '--stage', '-t', '-z'])).map((field) => {
        const tab = field.indexOf('\t')
        const [tag, mode = '', oid = '', stage] = field.slice(0, tab).split(' ')
        return [field.slice(tab + 1), { mode, oid, sparse: tag === 'S', unmerged: stage !== '0' }]
      }),
    )
  }

  /** Undefined removes the path. */
  setEntries(entries: readonly (readonly [string, TreeEntry | undefined])[]): void {
    const removed = entries.flatMap(([path, entry]) => (entry ? [] : path))
    const added = entries.flatMap(([path, entry]) => (entry ? `${entry.mode} ${entry.oid}\t${path}` : []))
    if (removed.length > 0) this.run(['update-index', '--force-remove', '-z', '--stdin'], removed)
    if (added.length > 0) this.run(['update-index', '--add', '--replace', '-z', '--index-info'], added)
  }

  /** With `followRenames`, a moved file is one change, from its old content to its new path. */
  changes(from: string, to: string, followRenames = false): TreeChange[] {
    const renames = followRenames ? '-M' : '--no-renames'
    return parseRawDiff(this.run(['diff-tree', '-r', '-z', '--no-abbrev', renames, from, to, '--']))
  }
}

/** With `quarantine`, the objects that the task writes vanish with it, and the repository is only read. */
export function withScratch<T>(repo: Repo, { quarantine = false }, task: (scratch: Scratch) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'baton-'))
  const apart = {
    GIT_OBJECT_DIRECTORY: folder,
    // Quoted, because the path may hold the list's separator.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(repo.commonDir, 'objects')),
  }
  try {
    return task(new Scratch(repo, join(folder, 'index'), quarantine ? apart : {}))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
