import { spawnSync } from 'node:child_process'
import { isatty } from 'node:tty'
import { UserError } from '../util/errors.ts'
import type { Repo } from './repo.ts'
import { tryGit } from './run.ts'

/** Opens a file in the editor that git would use, and waits. */
export function runEditor(repo: Repo, path: string): void {
  // Without a terminal, git names an editor only if the user has chosen one.
  const editor = tryGit(repo, ['var', 'GIT_EDITOR'], { env: isatty(0) ? {} : { TERM: 'dumb' } })
  if (!editor) throw new UserError('There is no terminal and no editor is set. Set EDITOR, or use `baton remember`.')
  // As an alias it runs in git's own shell, which is what the setting is quoted for, on Windows too.
  const { status } = spawnSync('git', ['-c', `alias.baton-editor=!${editor}`, 'baton-editor', path], {
    stdio: 'inherit',
  })
  if (status !== 0) throw new UserError(`The editor (${editor}) failed, so nothing was changed.`)
}
