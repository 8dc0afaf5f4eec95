import { realpathSync, statSync } from 'node:fs'
import { join, relative, resolve, sep } from 'node:path'
import { homeOf } from '../../harness/shared/places.ts'
import { UsageError } from '../../util/errors.ts'
import { isInside } from '../../util/roots.ts'
import { realPath } from '../files/disk.ts'

/** The folders that the user names with `--under`. */

/** A shell leaves the tilde alone in `--under=~/code`, and no shell sees the answer to a question. */
export const absoluteFolder = (typed: string): string =>
  realPath(/^~($|[/\\])/.test(typed) ? join(homeOf(process.env), typed.slice(1)) : resolve(typed))

/** Why this cannot be a named folder, or undefined if it can. */
export function faultOfFolder(typed: string): string | undefined {
  if (typed.trim() === '') return 'The folder has no name.'
  const path = absoluteFolder(typed)
  if (/[\r\n]/.test(path)) return `${JSON.stringify(path)} has a line break in its name.`
  const stats = statSync(path, { throwIfNoEntry: false })
  return stats?.isDirectory() ? undefined : `${path} ${stats ? 'is not a folder' : 'does not exist'}.`
}

export function checkedFolder(typed: string): string {
  const fault = faultOfFolder(typed)
  if (fault) throw new UsageError(fault, { hint: 'Name a folder that holds your repositories, as in --under ~/code' })
  // Only the native call corrects the letter case, on a disk that ignores it.
  return realpathSync.native(absoluteFolder(typed))
}

/** A path as the user is shown it outside any one repository. */
export function fromHome(path: string): string {
  const home = realPath(homeOf(process.env))
  return isInside(home, path) ? join('~', relative(home, path)).replaceAll(sep, '/') : path
}
