import { statSync } from 'node:fs'
import type { Repo } from '../../git/repo.ts'
import { hooksFolder } from '../../git/settings.ts'
import { GIT_HOOKS, type GitHook } from '../../queue/git-event.ts'
import { realPath } from '../files/disk.ts'
import { hookPath, installInPlace, KEPT_FOLDER, removeInPlace, stateOf } from '../git-hooks/in-place.ts'
import {
  foreignFolder,
  isRedirectCurrent,
  redirect,
  redirectedFolder,
  removeRedirect,
} from '../git-hooks/redirected.ts'
import { hookBlock } from '../git-hooks/scripts.ts'
import { shownPath } from '../places.ts'
import type { Outcome, Step } from '../step.ts'

const PURPOSES: Record<GitHook, string> = {
  'post-commit': 'links a commit to its session',
  'post-rewrite': 'keeps links through amend and rebase',
  'post-merge': "takes in the team's memory after a pull",
  'pre-push': 'syncs the memory, if this clone shares',
}

/** As with `core.hooksPath = /dev/null`. */
export const areHooksOff = (folder: string): boolean =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false

export const isRedirected = (repo: Repo): boolean => realPath(hooksFolder(repo)) === realPath(redirectedFolder(repo))

function removeHooks(repo: Repo): Outcome[] {
  return removeInPlace(repo).flatMap(({ path, isRestored, stranded }): Outcome[] => {
    const subject = shownPath(repo, path)
    const change: Outcome = { kind: 'change', action: isRestored ? 'restored' : 'removed', subject, detail: 'git hook' }
    if (!stranded) return [change]
    const text = `${subject} keeps the lines that were added to it. The hook from before Baton is ${shownPath(repo, stranded)}: join the two.`
    return [change, { kind: 'note', text }]
  })
}

function installBeside(repo: Repo, foreign: string): Outcome[] {
  const subject = shownPath(repo, redirectedFolder(repo))
  const leftOut = (cause: string): Outcome => {
    const reason = `Baton's git hooks do not run, because ${cause}. Commits are still linked from transcripts, and \`baton sync\` shares.`
    return { kind: 'left-out', subject, reason, fault: false }
  }
  if (areHooksOff(foreign)) return [leftOut(`core.hooksPath is ${foreign}`)]
  const outcomes = foreign === hookPath(repo, '') ? [] : removeHooks(repo)
  if (!isRedirectCurrent(repo, foreign)) {
    redirect(repo, foreign)
    outcomes.push({
      kind: 'change',
      action: 'created',
      subject,
      detail: `git hooks, which also run yours in ${foreign}`,
    })
  }
  return isRedirected(repo) ? outcomes : [...outcomes, leftOut('a later setting of core.hooksPath overrides them')]
}

export function installGitHooks(repo: Repo): Outcome[] {
  const foreign = foreignFolder(repo)
  if (foreign) return installBeside(repo, foreign)
  removeRedirect(repo)
  return GIT_HOOKS.flatMap((hook): Outcome[] => {
    const state = stateOf(hookPath(repo, hook), hookBlock(hook))
    if (state === 'current') return []
    const detail = PURPOSES[hook] + (installInPlace(repo, hook) ? `, and runs your own, now in ${KEPT_FOLDER}/` : '')
    const action = state === 'missing' ? 'created' : 'updated'
    return [{ kind: 'change', action, subject: shownPath(repo, hookPath(repo, hook)), detail }]
  })
}

export const gitHooks: Step = {
  install: ({ clone }) => installGitHooks(clone.repo),
  uninstall({ repo }) {
    const subject = shownPath(repo, redirectedFolder(repo))
    const outcomes = removeHooks(repo)
    return removeRedirect(repo)
      ? [...outcomes, { kind: 'change', action: 'removed', subject, detail: 'git hooks' }]
      : outcomes
  },
}
