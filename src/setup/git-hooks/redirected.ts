import { existsSync, realpathSync, rmSync } from 'node:fs'
import { basename, join, resolve, sep } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { addValue, hasValue, readSettings, removeValue } from '../../git/settings.ts'
import { homeOf } from '../../harness/shared/places.ts'
import { GIT_HOOKS } from '../../queue/git-event.ts'
import { readText, writeAtomically } from '../../util/files.ts'
import { realPath } from '../files/disk.ts'
import { stateOf, writeHook } from './in-place.ts'
import { forwardingBlock, hookBlock } from './scripts.ts'

/**
 * Hooks for a clone whose hooks folder is not Baton's to write in: a global one, a committed one, or Husky's, which
 * every `npm install` makes anew. An included config file points git at a folder of Baton's, whose hooks hand on to those.
 */

const FOLDER = 'baton-hooks'
const INCLUDE = ['include.path', `${FOLDER}/config`] as const

const FORWARDED =
  `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg
  pre-rebase post-checkout pre-auto-gc sendemail-validate`.split(/\s+/)
/** Git runs these very often, or acts otherwise when one exists, so each is handed on only if it is in use. */
const FORWARDED_IF_USED = `reference-transaction post-index-change push-to-checkout proc-receive pre-receive update
  post-receive post-update p4-changelist p4-prepare-changelist p4-post-changelist p4-pre-submit`.split(/\s+/)

export const redirectedFolder = (repo: Repo): string => join(repo.commonDir, FOLDER)

/** The folder that has the user's hooks, unless that is a plain .git/hooks. */
export function foreignFolder(repo: Repo): string | undefined {
  const configured = readSettings(repo)
    .get('core.hookspath')
    ?.findLast((path) => !path.endsWith(FOLDER))
  const folder = configured
    ? resolve(repo.root, configured.replace(/^~(?=\/)/, homeOf(process.env)))
    : join(repo.commonDir, 'hooks')
  return realPath(folder) === join(realpathSync(repo.commonDir), 'hooks') ? undefined : folder
}

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`

/** An absolute path applies only while the clone is there. After a move, git falls back on the user's own hooks. */
function configFiles(repo: Repo): Record<string, string> {
  const common = realpathSync(repo.commonDir).replaceAll(sep, '/')
  const pattern = common.replace(/[*?[\]\\]/g, '\\$&')
  const include = (gitDir: string, file: string) => `[includeIf ${quoted(`gitdir:${gitDir}`)}]\n\tpath = ${file}\n`
  const hooksPath = (path: string) => `[core]\n\thooksPath = ${quoted(path)}\n`
  const main = basename(common) === '.git' ? include('**/.git', 'relative.config') : include(pattern, 'absolute.config')
  return {
    config: main + include(`${pattern}/worktrees/`, 'absolute.config'),
    'relative.config': hooksPath(`.git/${FOLDER}`),
    'absolute.config': hooksPath(`${common}/${FOLDER}`),
  }
}

function staleFiles(repo: Repo, foreign: string) {
  const pathOf = (name: string) => join(redirectedFolder(repo), name)
  const forwarded = [...FORWARDED, ...FORWARDED_IF_USED.filter((hook) => existsSync(join(foreign, hook)))]
  const blocks = [
    ...GIT_HOOKS.map((hook) => ({ path: pathOf(hook), text: hookBlock(hook) })),
    ...forwarded.map((hook) => ({ path: pathOf(hook), text: forwardingBlock(hook) })),
  ]
  const configs = Object.entries(configFiles(repo)).map(([name, text]) => ({ path: pathOf(name), text }))
  return {
    hooks: blocks.filter(({ path, text }) => stateOf(path, text) !== 'current'),
    configs: configs.filter(({ path, text }) => readText(path) !== text),
  }
}

export function isRedirectCurrent(repo: Repo, foreign: string): boolean {
  const { hooks, configs } = staleFiles(repo, foreign)
  return hooks.length + configs.length === 0 && hasValue(repo, ...INCLUDE)
}

export function redirect(repo: Repo, foreign: string): void {
  const { hooks, configs } = staleFiles(repo, foreign)
  for (const { path, text } of hooks) writeHook(path, text)
  for (const { path, text } of configs) writeAtomically(path, text)
  addValue(repo, ...INCLUDE)
}

/** Returns whether there was anything to remove. */
export function removeRedirect(repo: Repo): boolean {
  const found = removeValue(repo, ...INCLUDE) || existsSync(redirectedFolder(repo))
  rmSync(redirectedFolder(repo), { recursive: true, force: true })
  return found
}
