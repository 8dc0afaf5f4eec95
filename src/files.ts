import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf } from './errors.ts'
import { decodeText, parseJson } from './text.ts'

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined
    throw error
  }
}

export const readBytes = (path: string): Buffer | undefined => unlessMissing(() => readFileSync(path))

/** The file's text however it was saved, or undefined if there is no such file. */
export function readText(path: string): string | undefined {
  const bytes = readBytes(path)
  return bytes && decodeText(bytes)
}

/** Undefined if the file is missing or is not JSON. */
export const readJson = (path: string): unknown => parseJson(readText(path) ?? '')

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
    renameSync(temporary, path)
  } catch (error) {
    rmSync(temporary, { force: true })
    throw error
  }
}
