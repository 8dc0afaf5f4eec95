import { groupBy } from '../util/collections.ts'
import { isWindows, segmentsOf } from '../util/roots.ts'
import type { Turn } from './turn.ts'

/** For a transcript that names no folder: the deepest one that holds its edits, apart from strays such as in /tmp. */
export function folderOfEdits(turns: readonly Turn[]): string | undefined {
  const folders = turns
    .flatMap(({ entries }) => entries.flatMap((entry) => (entry.kind === 'edit' ? entry.path : [])))
    .filter((path) => path.startsWith('/') || isWindows(path))
    .map((path) => segmentsOf(path).slice(0, -1))
  const byTopFolder = groupBy(folders, (folder) => folder[1])
  const [[first = [], ...others] = []] = [...byTopFolder.values()].sort((a, b) => b.length - a.length)
  const parting = first.findIndex((name, depth) => others.some((other) => other[depth] !== name))
  return first.slice(0, parting < 0 ? undefined : parting).join('/') || undefined
}
