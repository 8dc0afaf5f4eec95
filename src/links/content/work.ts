import type { Turn } from '../../conversation/turn.ts'
import { editedFiles } from '../../distill/paths.ts'
import { groupBy } from '../../util/collections.ts'
import { withFolders } from '../../util/roots.ts'

/** What a session did to files, in the form in which it is matched with commits. Pure. */

export interface Edit {
  session: string
  /** Relative to the repository. That of a shell command may be a folder. */
  path: string
  /** In milliseconds. */
  at: number
  turn: number
  isShell: boolean
  /** It was made in another worktree, where the same path is a different file. */
  isElsewhere: boolean
  added: readonly number[]
  removed: readonly number[]
  short: readonly number[]
}

export interface Work {
  session: string
  /** By path, oldest first. */
  edits: Map<string, Edit[]>
  /** Those paths, by their last part. */
  paths: Map<string, string[]>
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

interface Setting {
  session: string
  roots: readonly string[]
  /** The time of edits for which the transcript has none. */
  undatedAt: number
  isElsewhere?(path: string): boolean
}

export function workOf(turns: readonly Turn[], { session, roots, undatedAt, isElsewhere }: Setting): Work {
  const relative = new Map<string, string | undefined>()
  function inRepo(path: string): string | undefined {
    if (!relative.has(path))
      relative.set(path, editedFiles([{ number: 0, entries: [{ kind: 'edit', path }] }], roots)[0])
    return relative.get(path)
  }
  const edits = turns.flatMap(({ number: turn, startedAt, entries }) =>
    entries.flatMap((entry): Edit | [] => {
      if (entry.kind !== 'edit' && entry.kind !== 'shell-edit') return []
      const path = inRepo(entry.path)
      if (!path) return []
      const { added = [], removed = [], short = [] } = entry.kind === 'edit' ? entry : {}
      const at = Date.parse(entry.at ?? startedAt ?? '') || undatedAt
      const kind = { isShell: entry.kind === 'shell-edit', isElsewhere: isElsewhere?.(entry.path) ?? false }
      return { session, path, at, turn, ...kind, added, removed, short }
    }),
  )
  const byPath = groupBy(edits, ({ path }) => path)
  return { session, edits: byPath, paths: groupBy(byPath.keys(), nameOf) }
}

export const hasLines = ({ added, removed, short }: Edit): boolean => added.length + removed.length + short.length > 0

/** A quick test of whether the session can have had a part in a change of these files. */
export const mayConcern = ({ edits, paths }: Work, files: readonly string[]): boolean =>
  files.some((file) => paths.has(nameOf(file)) || withFolders(file).some((path) => edits.has(path)))

/** The work as if it had never changed these lines. */
export function withoutLines(work: Work, fingerprints: ReadonlySet<number | undefined>): Work {
  const left = (some: readonly number[]) => some.filter((one) => !fingerprints.has(one))
  function reduced(edit: Edit): Edit | [] {
    const rest = { ...edit, added: left(edit.added), removed: left(edit.removed), short: left(edit.short) }
    return hasLines(rest) || !hasLines(edit) ? rest : []
  }
  return { ...work, edits: new Map([...work.edits].map(([path, edits]) => [path, edits.flatMap(reduced)])) }
}
