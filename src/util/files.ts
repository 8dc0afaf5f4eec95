import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  type PathLike,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { decodeText, notTextError, textOfFile } from './encoding.ts'
import { codeOf, UserError } from './errors.ts'
import { assertWithin, type Limit } from './limits.ts'
import { pause } from './pause.ts'
import { parseJson } from './text.ts'

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined
    throw error
  }
}

export const readBytes = (path: string): Buffer | undefined => unlessMissing(() => readFileSync(path))

/** The file's text, with a replacement for any damaged character, or undefined if there is no such file. */
export function readText(path: string): string | undefined {
  const bytes = readBytes(path)
  return bytes && decodeText(bytes)
}

/** The same for a file that a person saved. One that is not text is refused. */
export function readSavedText(path: string, shownAs: string): string | undefined {
  const bytes = readBytes(path)
  const text = bytes && textOfFile(bytes)
  if (bytes && text === undefined) throw notTextError(shownAs)
  return text
}

/** The same for a file that a teammate may have committed. It is refused unread if it is too large or has no end. */
export function readTextWithin(limit: Limit, path: string, shownAs: string): string | undefined {
  const stats = unlessMissing(() => statSync(path))
  if (!stats) return undefined
  if (!stats.isFile()) throw new UserError(`${shownAs} is not an ordinary file.`)
  assertWithin(limit, stats.size, shownAs)
  return readSavedText(path, shownAs)
}

/** Undefined if the file is missing or is not JSON. */
export const readJson = (path: string): unknown => parseJson(readText(path) ?? '')

/** The value on each line of a log. It is undefined for a line that is not JSON, as a torn one. */
export const readJsonLines = (path: string): unknown[] => (readText(path) ?? '').split('\n').map(parseJson)

/** When the file was last written, in milliseconds, or undefined if there is none. */
export const writtenAt = (path: string): number | undefined =>
  unlessMissing(() => statSync(path, { throwIfNoEntry: false }))?.mtimeMs

/** A missing file is no error. `rmSync` would load its code for folders into every hook. */
export const removeFile = (path: string): void => unlessMissing(() => unlinkSync(path))

/** Sorted names; a missing folder has none. */
export const listFolder = (path: string): string[] => unlessMissing(() => readdirSync(path).sort()) ?? []

/** Creates the folder and those above it. */
export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true })
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error
    // Node reports a read-only or full disk as ENOENT here. A plain mkdir gives the true cause.
    let missing = path
    while (missing !== dirname(missing) && !existsSync(dirname(missing))) missing = dirname(missing)
    mkdirSync(missing)
    mkdirSync(path, { recursive: true })
  }
}

interface WriteOptions {
  /** Flush to the disk first, for what must survive a power cut. */
  durable?: boolean
  mode?: number
}

const RENAME_ATTEMPTS = 10

/** Windows refuses to replace a file while a reader or a virus scanner has it open. */
export function renameOver(from: PathLike, to: PathLike): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(from, to)
      return
    } catch (error) {
      if (attempt === RENAME_ATTEMPTS || !['EPERM', 'EACCES', 'EBUSY'].includes(codeOf(error) ?? '')) throw error
      pause(10 * attempt)
    }
  }
}

/** Replaces the file whole or not at all, whatever kills the process. Creates its folder. */
export function writeAtomically(path: string, data: string | Uint8Array, options: WriteOptions = {}): void {
  makeFolder(dirname(path))
  // git prunes leftovers with this prefix from its object folders.
  const temporary = join(dirname(path), `tmp_obj_${process.pid}_${Math.random().toString(36).slice(2)}`)
  const file = openSync(temporary, 'wx', options.mode)
  try {
    try {
      writeFileSync(file, data)
      if (options.durable) fsyncSync(file)
    } finally {
      closeSync(file)
    }
    renameOver(temporary, path)
  } catch (error) {
    rmSync(temporary, { force: true })
    throw error
  }
}
