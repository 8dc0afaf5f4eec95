import type { Repo } from './repo.ts'
import { asLines, runGit } from './run.ts'

// Plumbing, so that no setting of the user's changes what is read.
export const DIFF = ['diff-tree', '--stdin', '--root', '-r', '--no-renames', '--no-ext-diff', '--no-textconv']

// Patch ids are stored in the memory, so this must never change.
const PATCH = [
  ...['-c', 'core.quotePath=false', '-c', 'core.bigFileThreshold=2m'],
  ...DIFF,
  ...['-p', '--full-index', '--indent-heuristic'],
  '-U0', // with context lines, a change on main near the branch's own would give another id
]

function diffsOf(repo: Repo, lines: readonly string[]): Buffer | undefined {
  if (lines.length === 0) return Buffer.alloc(0)
  const { status, stdout } = runGit(repo, PATCH, { input: asLines(lines) })
  return status === 0 ? stdout : undefined
}

const MAX_REMEMBERED_BYTES = 24 * 1024 * 1024
let remembered: { patches: Map<string, Buffer>; bytes: number } | undefined

/** While the task runs, a commit's patch is asked of git once. Linking a history needs most of them several times. */
export async function rememberingPatches<Result>(task: () => Promise<Result>): Promise<Result> {
  remembered = { patches: new Map(), bytes: 0 }
  try {
    return await task()
  } finally {
    remembered = undefined
  }
}

/** Each patch starts with its commit's id on a line, which no line within a patch can be. */
function byCommit(output: Buffer): Map<string, Buffer> {
  const starts = [...output.toString('latin1').matchAll(/(?<=^|\n)[0-9a-f]{40,64}(?=\n)/g)]
  return new Map(starts.map((start, at) => [start[0], output.subarray(start.index, starts[at + 1]?.index)]))
}

/** Of commits given by their full ids, against their parents or `base`. Undefined if a partial clone lacks the files of any. */
export function readPatches(repo: Repo, ids: readonly string[], base?: string): Buffer | undefined {
  if (base || !remembered) return diffsOf(repo, base ? ids.map((id) => `${id} ${base}`) : ids)
  if (remembered.bytes > MAX_REMEMBERED_BYTES) remembered = { patches: new Map(), bytes: 0 }
  const { patches } = remembered
  const output = diffsOf(
    repo,
    ids.filter((id) => !patches.has(id)),
  )
  if (!output) return undefined
  remembered.bytes += output.length
  for (const [id, patch] of byCommit(output)) patches.set(id, patch)
  return Buffer.concat(ids.flatMap((id) => patches.get(id) ?? []))
}
