import { revList } from './history.ts'
import { readObjects, type TreeEntry } from './read-objects.ts'
import { outwaitLock } from './ref-locks.ts'
import type { Repo } from './repo.ts'
import { fieldsOf, git, gitBytes } from './run.ts'

/** Reading and rewriting a whole history in a few processes. Paths and names are bytes, held as latin1. */

export interface PastCommit {
  id: string
  parents: string[]
  /** The `author` and `committer` lines. */
  people: string
  message: Buffer
  /** Against the first parent. A removed path has no entry. */
  changes: { path: string; entry?: TreeEntry }[]
}

/** Keeps a rewritten history from `git gc` until it is published. */
export const REWRITE_REF = 'refs/baton/rewrite'

/** The commits that `except` lacks, parents first. */
export function readHistory(repo: Repo, tip: string, except?: string): PastCommit[] {
  const graph = revList(repo, ['--topo-order', '--reverse', '--parents'], tip, except).map((line) => line.split(' '))
  const raw = readObjects(
    repo,
    graph.map(([id = '']) => id),
  )
  const commits = new Map<string, PastCommit>()
  for (const [at, [id = '', ...parents]] of graph.entries()) {
    const bytes = raw[at] ?? Buffer.alloc(0)
    const headerEnd = bytes.includes('\n\n') ? bytes.indexOf('\n\n') : bytes.length
    const people = bytes.toString('latin1', 0, headerEnd).match(/^(author|committer) .*/gm) ?? []
    commits.set(id, { id, parents, people: people.join('\n'), message: bytes.subarray(headerEnd + 2), changes: [] })
  }

  const input = graph.map((ids) => `${ids.slice(0, 2).join(' ')}\n`).join('')
  const args = ['diff-tree', '--stdin', '-r', '-z', '--root', '--no-renames', '--no-abbrev']
  const fields = fieldsOf(gitBytes(repo, args, { input }).toString('latin1'))
  let commit: PastCommit | undefined
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? ''
    if (field.startsWith(':')) {
      const [, mode = '', , oid = ''] = field.split(' ')
      commit?.changes.push({ path: fields[++at] ?? '', entry: mode === '000000' ? undefined : { mode, oid } })
    } else commit = commits.get(field)
  }
  return [...commits.values()]
}

type Stream = (string | Buffer)[]

const data = (bytes: Buffer): Stream => [`data ${bytes.length}\n`, bytes, '\n']

/** Returns the id of each mark, from 1 to `marks`. */
function fastImport(repo: Repo, stream: Stream, marks: number): string[] {
  if (marks === 0) return []
  const questions = Array.from({ length: marks }, (_, at) => `get-mark :${at + 1}\n`)
  const parts = [...stream, ...questions, 'done\n']
  const input = Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)))
  // With --done, a stream that a kill cut short moves no ref.
  const flags = ['--quiet', '--force', '--done', '--date-format=raw-permissive']
  return git(repo, ['-c', 'core.ignoreCase=false', 'fast-import', ...flags], { input }).split('\n')
}

export const writeBlobs = (repo: Repo, blobs: readonly Buffer[]): string[] =>
  fastImport(
    repo,
    blobs.flatMap((bytes, at) => [`blob\nmark :${at + 1}\n`, ...data(bytes)]),
    blobs.length,
  )

const quoted = (path: string) =>
  `"${path.replace(/[^\w./-]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`

/** Writes the commits again, unsigned, and returns their new ids. A parent that is not among them stays. */
export function writeHistory(repo: Repo, commits: readonly PastCommit[]): string[] {
  const marks = new Map(commits.map(({ id }, at) => [id, `:${at + 1}`]))
  const stream = commits.flatMap(({ id, parents, people, message, changes }): Stream => {
    const removals = changes.flatMap(({ path, entry }) => (entry ? [] : `D ${quoted(path)}\n`))
    const files = changes.flatMap(({ path, entry }) => (entry ? `M ${entry.mode} ${entry.oid} ${quoted(path)}\n` : []))
    return [
      parents.length === 0 ? `reset ${REWRITE_REF}\n` : '',
      `commit ${REWRITE_REF}\nmark ${marks.get(id)}\n${people}\n`,
      ...data(message),
      ...parents.map((parent, at) => `${at === 0 ? 'from' : 'merge'} ${marks.get(parent) ?? parent}\n`),
      `${removals.join('')}${files.join('')}\n`,
    ]
  })
  outwaitLock(repo, REWRITE_REF)
  return fastImport(repo, stream, commits.length)
}
