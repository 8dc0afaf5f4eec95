import { basename, dirname } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { endProblems } from '../../sessions/problems.ts'
import { type HooksReport, installGitHooks, removeGitHooks, withHooksLock } from '../git-hooks/install.ts'
import { ownFolder } from '../git-hooks/own-folder.ts'
import { shownPath } from '../places.ts'
import type { Outcome, Step } from '../step.ts'

const PURPOSES: Record<string, string> = {
  'post-commit': 'links a commit to its session',
  'post-rewrite': 'keeps links through amend and rebase',
  'post-merge': "takes in the team's memory after a pull",
  'pre-push': 'syncs the memory, if this clone shares',
  'reference-transaction': 'follows commits and pushes, and leaves the usual hook names to other tools',
  config: "includes Baton's git hooks",
  exclude: "keeps Baton's git hook out of `git status`",
}

/** One line for each path, and one for all of Baton's own folder. */
function changeLines(repo: Repo, { changes }: HooksReport): Outcome[] {
  const lines = new Map<string, Outcome>()
  for (const { path, action } of changes) {
    const isInOwnFolder = dirname(path) === ownFolder(repo)
    const subject = shownPath(repo, isInOwnFolder ? dirname(path) : path)
    const purpose = isInOwnFolder ? 'git hooks, which run beside your own' : PURPOSES[basename(path)]
    const detail = action === 'created' || action === 'updated' ? purpose : undefined
    if (!lines.has(subject)) lines.set(subject, { kind: 'change', action, subject, detail: detail ?? 'git hooks' })
  }
  return [...lines.values()]
}

export const gitHooks: Step = {
  async install({ clone: { repo } }) {
    const report = await withHooksLock(repo, () => installGitHooks(repo))
    if (!report.gaps.some(({ isBroken }) => isBroken)) endProblems(repo, 'git hooks')
    const gaps = report.gaps.map(
      ({ text }): Outcome => ({ kind: 'left-out', subject: 'git hooks', reason: text, fault: false }),
    )
    return [...changeLines(repo, report), ...gaps]
  },
  async uninstall({ repo }) {
    const report = await withHooksLock(repo, () => removeGitHooks(repo))
    return [...changeLines(repo, report), ...report.gaps.map(({ text }): Outcome => ({ kind: 'note', text }))]
  },
}
