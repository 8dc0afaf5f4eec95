import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from './repo.ts'
import { fieldsOf, tryGit } from './run.ts'
import { worktreeRoots } from './work-tree.ts'

const COMMITS_COMPARED = 300
const FILES_COMPARED = 100

/** The lines that these commits added and removed, each after its sign. Braces and blanks tell nothing. */
function changedLines(repo: Repo, commits: string, files: readonly string[]): string[] {
  const patch = tryGit(repo, ['diff-tree', '--stdin', '--root', '-p', '-U0', '--', ...files], { input: `${commits}\n` })
  return (patch?.match(/^(?!\+\+\+ |--- )[+-].*[\p{L}\p{N}].*/gmu) ?? []).map((line) => line[0] + line.slice(1).trim())
}

function linesOnDisk(root: string, files: readonly string[]): Set<string> {
  const texts = files.map((file) => {
    try {
      return readFileSync(join(root, file), 'utf8')
    } catch {
      return '' // Deleted, or a submodule.
    }
  })
  return new Set(texts.flatMap((text) => text.split('\n').map((line) => line.trim())))
}

/**
 * Whether most of what these unreachable commits changed is neither in the tips' later history nor in a work tree.
 * That tells `reset --hard` from a soft reset, a squash or a rebase, which leave commits behind but keep their work.
 */
export function areChangesLost(repo: Repo, commits: readonly string[], tips: readonly string[]): boolean {
  const input = commits.join('\n')
  const names = ['diff-tree', '--stdin', '--root', '--no-commit-id', '--name-only', '-r', '-z']
  const files = [...new Set(fieldsOf(tryGit(repo, names, { input: `${input}\n` }) ?? ''))].slice(0, FILES_COMPARED)
  const changed = files.length > 0 ? changedLines(repo, input, files) : []
  if (changed.length === 0) return false

  const later = tryGit(repo, ['rev-list', '--stdin', '--reverse'], {
    input: `${[...tips, ...commits.map((commit) => `^${commit}`), '--', ...files].join('\n')}\n`,
  })
  const redone = new Set(later ? changedLines(repo, later.split('\n', COMMITS_COMPARED).join('\n'), files) : [])
  return worktreeRoots(repo).every((root) => {
    const onDisk = linesOnDisk(root, files)
    const kept = changed.filter((line) => redone.has(line) || onDisk.has(line.slice(1)) === line.startsWith('+'))
    return kept.length * 2 < changed.length
  })
}
