import { chmodSync, existsSync, readlinkSync, realpathSync, rmdirSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { writeAtomically } from '../../util/files.ts'

const MAX_LINKS = 40

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path)
  } catch {
    return undefined
  }
}

/** The file that a write to `path` would reach, even if it or its folder does not exist yet. */
export function realPath(path: string, links = 0): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync(path)
  const inRealFolder = join(realPath(dirname(path), links), basename(path))
  const target = links < MAX_LINKS && linkTarget(inRealFolder)
  return target ? realPath(resolve(dirname(inRealFolder), target), links + 1) : inRealFolder
}

/** Replaces the content of a real path, and keeps its mode. `newMode` is for a file that does not exist yet. */
export function overwrite(path: string, bytes: Buffer, newMode?: number): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? newMode
  writeAtomically(path, bytes, { mode })
  // The umask may have removed bits from the mode.
  if (mode !== undefined) chmodSync(path, mode)
}

/** The folders above a path, nearest first, for as long as they pass the test. */
export function foldersAbove(path: string, passes: (folder: string) => boolean): string[] {
  const folder = dirname(path)
  return folder !== path && passes(folder) ? [folder, ...foldersAbove(folder, passes)] : []
}

/** Returns whether it was empty. */
export function removeIfEmpty(folder: string): boolean {
  try {
    rmdirSync(folder)
    return true
  } catch {
    return false
  }
}

/** Windows has no such mode, and git runs any script there. */
export const isExecutable = (path: string): boolean =>
  process.platform === 'win32' || (statSync(path).mode & 0o100) !== 0
