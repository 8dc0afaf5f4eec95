import { realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { isAbsolute, join, win32 } from 'node:path'
import { isInside, isWindows } from '../../util/roots.ts'
import type { Depth, Env, Transcript } from '../harness.ts'

export const homeOf = (env: Env): string => env.HOME || env.USERPROFILE || homedir()

/** Where Baton keeps what belongs to no one repository. */
export const userCache = (env: Env): string => join(env.XDG_CACHE_HOME || join(homeOf(env), '.cache'), 'baton')

const percentDecoded = (text: string): string => attempt(() => decodeURIComponent(text)) ?? text

/** Editors give a path as a URI, or as the path of one: `file:///c%3A/code` and `/c:/code` are both `C:\code`. */
export function nativePath(given: string): string {
  const path = given.startsWith('file:///') ? percentDecoded(given.slice('file://'.length)) : given
  const [, drive, rest = ''] = /^\/([a-z])(?::|%3A)(\/.*)?$/i.exec(path) ?? []
  return drive ? win32.normalize(`${drive.toUpperCase()}:${rest || '/'}`) : path
}

/** A path that an agent recorded, on whichever system it ran. It stays relative where the folder is unknown. */
export function resolvedPath(folder: string | undefined, given: string): string {
  const path = nativePath(given)
  if (!folder || isAbsolute(path) || isWindows(path)) return path
  return isWindows(folder) ? win32.join(folder, path) : join(folder, path)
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

/** Tells whether the folder that a session recorded is one of these, or lies below one. */
export function startedIn(given: readonly string[], depth?: Depth): (cwd: unknown) => boolean {
  const folders = spellingsOf(given).map((folder) => folder.normalize('NFC'))
  const holds = (folder: string, cwd: string) => isInside(folder, cwd) && (depth !== 'exact' || isInside(cwd, folder))
  return (cwd) =>
    typeof cwd === 'string' && cwd !== '' && folders.some((folder) => holds(folder, nativePath(cwd).normalize('NFC')))
}
