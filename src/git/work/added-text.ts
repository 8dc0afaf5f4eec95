import type { Repo } from '../repo.ts'
import { tryGit } from '../run.ts'

/** The messages, paths and added lines of the last commits that no remote branch has. Empty if the tip is not here. */
export function addedText(repo: Repo, tip: string, commits: number): string {
  const stable = ['--no-ext-diff', '--no-textconv', '--no-color', '--no-notes', '--no-show-signature']
  const args = ['log', '-p', '-U0', '--root', '--format=%B', ...stable, `-${commits}`, tip, '--not', '--remotes', '--']
  return (tryGit(repo, args) ?? '').replace(/^(?:-|@@ |diff --git |index |new file mode ).*\n|^\+/gm, '')
}
