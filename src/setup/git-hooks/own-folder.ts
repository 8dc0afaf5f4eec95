import { realpathSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { REF_HOOK } from '../../queue/git-event.ts'

/**
 * .git/baton-hooks holds the hooks that cannot be in the user's hooks folder, and the config files that tell git of them.
 * The clone's config includes those, so deleting the folder turns all of it off.
 */

export const OWN_FOLDER = 'baton-hooks'
export const INCLUDE = ['include.path', `${OWN_FOLDER}/config`] as const
export const CONFIG_FILES = ['config', 'relative.config', 'absolute.config'] as const
export type ConfigFiles = Partial<Record<(typeof CONFIG_FILES)[number], string>>

export const ownFolder = (repo: Repo): string => join(realpathSync(repo.commonDir), OWN_FOLDER)

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`

/** Git runs the command in a shell, which reads the hook itself rather than start a second shell for it. */
function commandFor(hook: string): string {
  const script = `"$d/${OWN_FOLDER}/${hook}"`
  return [
    ...(hook === REF_HOOK ? ['[ "$1" = committed ] || exit 0'] : []),
    `d=\${GIT_DIR:-.git}`,
    '[ ! -f "$d/commondir" ] || d=$d/../..',
    `[ ! -f ${script} ] || . ${script}`,
    // Git appends the hook's arguments to the last command.
    ':',
  ].join('; ')
}

/** Declares the hooks, for git 2.54 and later. Git runs them before the hook in the hooks folder. */
export const declaringConfig = (hooks: readonly string[]): ConfigFiles => ({
  config: hooks
    .map((hook) => `[hook "baton-${hook}"]\n\tevent = ${hook}\n\tcommand = ${quoted(commandFor(hook))}\n`)
    .join(''),
})

/**
 * Points core.hooksPath at Baton's folder. A linked worktree needs an absolute path, which is included only while the
 * clone is at that path: after a move, git runs the user's hooks directly.
 */
export function redirectingConfig(repo: Repo): ConfigFiles {
  const common = realpathSync(repo.commonDir).replaceAll(sep, '/')
  const pattern = common.replace(/[*?[\]\\]/g, '\\$&')
  const include = (gitDir: string, file: string) => `[includeIf ${quoted(`gitdir:${gitDir}`)}]\n\tpath = ${file}\n`
  const hooksPath = (path: string) => `[core]\n\thooksPath = ${quoted(path)}\n`
  const main = basename(common) === '.git' ? include('**/.git', 'relative.config') : include(pattern, 'absolute.config')
  return {
    config: main + include(`${pattern}/worktrees/`, 'absolute.config'),
    'relative.config': hooksPath(`.git/${OWN_FOLDER}`),
    'absolute.config': hooksPath(`${common}/${OWN_FOLDER}`),
  }
}
