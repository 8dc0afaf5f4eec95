import { accessSync, constants, readFileSync, rmSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { listFolder, writeAtomically, writtenAt } from '../util/files.ts'

// The cache only saves time, so failing to read or write it is never an error.

declare const BUILD_ID: string

export interface StartCache {
  /** An expression: the modules, by id. */
  source: string
  bytecode?: Buffer
  /** How many modules the run that made the bytecode used. */
  reach: number
}

/** Where the source ends, and the reach. */
const HEADER_BYTES = 8
const MAX_FILES = 64
const OTHER_BUILD_KEPT_MS = 24 * 60 * 60_000
const CACHE_FILE = /^[0-9a-f]{12}-v\d/

const OWN_FOLDER = join(__dirname, 'cache')

/** The cache is code, so it lives beside the program or in the user's own folder: never where others can write. */
function cacheFolder(): string {
  try {
    accessSync(__dirname, constants.W_OK)
    return OWN_FOLDER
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
    const [sourceEnd, reach] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4)]
    if (sourceEnd <= HEADER_BYTES || !bytes.equals(twice.subarray(bytes.length))) return undefined
    const source = bytes.toString('utf8', HEADER_BYTES, sourceEnd)
    return { source, bytecode: reach > 0 ? bytes.subarray(sourceEnd) : undefined, reach }
  } catch {
    return undefined
  }
}

/** Leaves the newest files of this build. The user's folder may serve two installations, so there another's get a day. */
function removeOldFiles(folder: string): void {
  const files = listFolder(folder)
    .filter((name) => CACHE_FILE.test(name))
    .map((name) => ({ name, age: Date.now() - (writtenAt(join(folder, name)) ?? 0) }))
    .sort((a, b) => a.age - b.age)
  const kept = files
    .filter(({ name, age }) => name.startsWith(BUILD_ID) || (folder !== OWN_FOLDER && age < OTHER_BUILD_KEPT_MS))
    .slice(0, MAX_FILES)
  for (const file of files) if (!kept.includes(file)) rmSync(join(folder, file.name), { force: true })
}

export function writeStartCache(command: string, improved: () => StartCache | undefined): void {
  try {
    const cache = improved()
    if (!cache) return
    const source = Buffer.from(cache.source)
    const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), source, cache.bytecode ?? Buffer.alloc(0)])
    bytes.writeUInt32LE(HEADER_BYTES + source.length, 0)
    bytes.writeUInt32LE(cache.reach, 4)
    writeAtomically(cachePath(command), Buffer.concat([bytes, bytes]), { durable: true })
    removeOldFiles(cacheFolder())
  } catch {}
}
