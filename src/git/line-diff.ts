import { readPatches } from './patches.ts'
import type { Repo } from './repo.ts'

/** The lines that commits add and remove, from the same diff that gives their patch ids. */

export interface AddedLine {
  /** In the commit's version of the file, from 1. */
  number: number
  text: string
}

export interface FileDiff {
  path: string
  added: AddedLine[]
  removed: string[]
}

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }

/** Git puts a path with a quote or a control character in quotes, as C would. */
export function unquotedPath(text: string): string {
  if (!text.startsWith('"')) return text
  return text
    .slice(1, -1)
    .replace(/\\(?:([0-7]{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[letter] ?? letter),
    )
}

/** The output of `diff-tree --stdin -p -U0`, by commit. */
function parseDiffs(output: string): Map<string, FileDiff[]> {
  const diffs = new Map<string, FileDiff[]>()
  let files: FileDiff[] = []
  let file: FileDiff = { path: '', added: [], removed: [] }
  /** The number of the next added line, or 0 in a file's header. */
  let number = 0
  for (const line of output.split('\n')) {
    if (number > 0 && line[0] === '+') file.added.push({ number: number++, text: line.slice(1) })
    else if (number > 0 && line[0] === '-') file.removed.push(line.slice(1))
    else if (line.startsWith('@@ ')) number = Number(/\+(\d+)/.exec(line)?.[1]) || 1
    else if (line.startsWith('diff --git ')) {
      file = { path: '', added: [], removed: [] }
      number = 0
    } else if (/^(---|\+\+\+) (?!\/dev\/null)/.test(line)) {
      if (!file.path) files.push(file)
      file.path = unquotedPath(line.slice(4).replace(/\t$/, '')).slice('a/'.length)
    } else if (/^[0-9a-f]{40,64}$/.test(line)) {
      files = []
      diffs.set(line, files)
    }
  }
  return diffs
}

/** Each commit against its parent, or against `base`. One whose files a partial clone lacks is left out. */
export function readDiffs(repo: Repo, ids: readonly string[], base?: string): Map<string, FileDiff[]> {
  if (ids.length === 0) return new Map()
  const patches = readPatches(repo, ids, base)
  if (patches) return parseDiffs(patches.toString())
  return new Map(ids.length > 1 ? ids.flatMap((id) => [...readDiffs(repo, [id], base)]) : [])
}
