import { accessSync, constants, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, isAbsolute, join, relative, sep } from 'node:path'
import type { Env, Transcript } from '../harness.ts'

export const homeOf = (env: Env): string => env.HOME || env.USERPROFILE || homedir()

/** Where Baton keeps what belongs to no one repository. */
export const userCache = (env: Env): string => join(env.XDG_CACHE_HOME || join(homeOf(env), '.cache'), 'baton')

/** Whether `path` is `folder` or lies below it. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}

/** The folders as given and with symbolic links resolved: an agent may have recorded either. */
export const spellingsOf = (folders: readonly string[]): string[] => [
  ...new Set(folders.flatMap((folder) => [folder, attempt(() => realpathSync(folder)) ?? folder])),
]

/** Undefined if there is no such file, as when the agent has just deleted it. */
export function transcriptAt(id: string, path: string): Transcript | undefined {
  const stats = attempt(() => statSync(path))
  return stats?.isFile() ? { id, path, modifiedAt: stats.mtimeMs, size: stats.size } : undefined
}

/** The file that a shell would run for this name. */
export function findProgram(name: string, env: Env): string | undefined {
  const endings = process.platform === 'win32' ? (env.PATHEXT ?? '.EXE;.CMD').split(';') : ['']
  const isProgram = (path: string) =>
    attempt(() => {
      accessSync(path, constants.X_OK)
      return statSync(path).isFile()
    })
  return (env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
    .find(isProgram)
}

/** Tells whether the folder that a session recorded is one of these, or lies below one. */
export function startedIn(given: readonly string[]): (cwd: unknown) => boolean {
  const folders = spellingsOf(given).map((folder) => folder.normalize('NFC'))
  return (cwd) =>
    typeof cwd === 'string' && cwd !== '' && folders.some((folder) => isInside(folder, cwd.normalize('NFC')))
}
