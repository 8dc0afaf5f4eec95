import { accessSync, constants, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { Script } from 'node:vm'
import { writeAtomically } from '../files.ts'

declare const BUILD_ID: string

const HEADER_BYTES = 8

function unlessFailing<T>(step: () => T): T | undefined {
  try {
    return step()
  } catch {
    return undefined
  }
}

/** The cache is code, so it lives beside the program or in the user's own folder: never where others can write. */
function cacheFolder(installed: string): string {
  try {
    accessSync(installed, constants.W_OK)
    return join(installed, 'cache')
  } catch {
    return join(process.env.XDG_CACHE_HOME || join(require('node:os').homedir(), '.cache'), 'baton', BUILD_ID)
  }
}

/**
 * Runs a script with the bytecode that earlier runs for the same use compiled, which Node 20 does not keep itself.
 * A run that reaches further into the program than those before it saves the bytecode again.
 */
export function runCached(file: string, use: string, reach: () => number): unknown {
  const name = [basename(file, '.js'), use, process.version, process.arch].join('-')
  const path = unlessFailing(() => join(cacheFolder(dirname(file)), name))
  const saved = path ? unlessFailing(() => readFileSync(path)) : undefined
  const source = readFileSync(file, 'utf8')
  const script = new Script(source, { filename: file, cachedData: saved?.subarray(HEADER_BYTES) })

  process.once('exit', () => {
    if (!path || (saved && !script.cachedDataRejected && reach() <= saved.readUInt32LE())) return
    const header = Buffer.alloc(HEADER_BYTES)
    header.writeUInt32LE(reach())
    unlessFailing(() => writeAtomically(path, Buffer.concat([header, script.createCachedData()]), { durable: true }))
  })
  return script.runInThisContext()
}
