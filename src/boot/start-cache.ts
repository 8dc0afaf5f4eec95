import { accessSync, constants, readFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { writeAtomically } from '../util/files.ts'

// The cache only saves time, so failing to read or write it is never an error.

declare const BUILD_ID: string

export interface StartCache {
  /** An expression: the modules, by id. */
  source: string
  bytecode?: Buffer
  /** How many modules the run that made the bytecode used. */
  reach: number
}

const HEADER_BYTES = 12

/** The cache is code, so it lives beside the program or in the user's own folder: never where others can write. */
function cacheFolder(): string {
  try {
    accessSync(__dirname, constants.W_OK)
    return join(__dirname, 'cache')
  } catch {
    const folder = join(process.env.XDG_CACHE_HOME || join(require('node:os').homedir(), '.cache'), 'baton')
    if (!isAbsolute(folder)) throw new Error('A relative folder would be in the work tree.')
    return folder
  }
}

const cachePath = (command: string) => join(cacheFolder(), [BUILD_ID, process.version, process.arch, command].join('-'))

/** Damaged bytecode crashes V8, so the file holds all twice: comparing takes less time than loading a checksum's module. */
export function readStartCache(command: string): StartCache | undefined {
  try {
    const twice = readFileSync(cachePath(command))
    const bytes = twice.subarray(0, twice.length >> 1)
    const [length, sourceEnd, reach = 0] = [0, 4, 8].map((at) => bytes.readUInt32LE(at))
    if (length !== bytes.length || !bytes.equals(twice.subarray(length))) return undefined
    const source = bytes.toString('utf8', HEADER_BYTES, sourceEnd)
    return { source, bytecode: reach > 0 ? bytes.subarray(sourceEnd) : undefined, reach }
  } catch {
    return undefined
  }
}

export function writeStartCache(command: string, improved: () => StartCache | undefined): void {
  try {
    const cache = improved()
    if (!cache) return
    const source = Buffer.from(cache.source)
    const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), source, cache.bytecode ?? Buffer.alloc(0)])
    for (const [at, number] of [bytes.length, HEADER_BYTES + source.length, cache.reach].entries()) {
      bytes.writeUInt32LE(number, 4 * at)
    }
    writeAtomically(cachePath(command), Buffer.concat([bytes, bytes]), { durable: true })
  } catch {}
}
