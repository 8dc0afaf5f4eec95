import type { Repo } from '../git/repo.ts'
import { readHead } from '../git/work-tree.ts'
import { readChecked, writeChecked } from '../memory/cache.ts'
import { localPath } from '../memory/local.ts'
import { isMainName } from '../util/trunks.ts'

/**
 * Every branch writes to one memory, and a branch may be older than a pattern. So the committed patterns that were last
 * read on the main branch also hold on the others. Returns those that are to be added to the committed ones.
 */
export function patternsOfMain(repo: Repo, committed: readonly string[]): string[] {
  const path = localPath(repo, 'main-patterns')
  const known = readChecked<string[]>(path) ?? []
  if (JSON.stringify(known) === JSON.stringify(committed)) return []
  if (!isMainName(readHead(repo).branch ?? '')) return known
  writeChecked(path, committed)
  return []
}
