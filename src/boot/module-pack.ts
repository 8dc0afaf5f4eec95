import { closeSync, existsSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/**
 * All the modules of one build are in one file: a line of JSON with the place of each, and then their sources.
 * It is opened at the start, and an open file outlives its name, so an upgrade takes nothing from a running process.
 */

declare const BUILD_ID: string

type Places = Record<string, [start: number, end: number]>

const path = join(__dirname, `modules-${BUILD_ID}`)
/** Windows cannot rename a folder that has an open file, so a process that lasts this long reads it and lets go. */
const HELD_OPEN_MS = 1000

function open(): number | undefined {
  try {
    return openSync(path, 'r')
  } catch {
    return undefined // an upgrade came between the start of Node and this line
  }
}

const file = open()
let pack: { places: Places; sources: Buffer } | undefined

function read(): typeof pack {
  if (pack || file === undefined) return pack
  const bytes = readFileSync(file)
  closeSync(file)
  const lineEnd = bytes.indexOf('\n')
  pack = { places: JSON.parse(bytes.toString('utf8', 0, lineEnd)), sources: bytes.subarray(lineEnd + 1) }
  return pack
}

if (process.platform === 'win32') setTimeout(read, HELD_OPEN_MS).unref()

export function sourceOf(id: string): string {
  const place = read()?.places[id]
  if (!pack || !place)
    throw new Error(`${path} cannot be read. If Baton was just upgraded, start it again; otherwise reinstall it.`)
  return pack.sources.toString('utf8', ...place)
}

/** False once the build that this process runs has been replaced or removed. */
export const isInstalled = (): boolean => existsSync(path)
