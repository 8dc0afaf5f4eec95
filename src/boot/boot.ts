#!/usr/bin/env node
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'
import { readStartCache, type StartCache, writeStartCache } from './start-cache.ts'

/**
 * The installed command. It runs the modules that the build made of `src/cli.ts`, each when it is first used.
 * Those that a command has needed before come from one file with their bytecode, which Node 20 does not keep itself.
 */

type Module = (exports: object, require: (id: string) => unknown) => void

const words = process.argv.slice(2, process.argv[2] === 'hook' ? 5 : 3)
const command = words.filter((word) => /^[a-z][a-z-]{0,15}$/.test(word)).join('.')
const pathOf = (id: string) => join(__dirname, 'modules', id)

const cache = readStartCache(command)
const script = cache && new Script(cache.source, { filename: `baton ${command}`, cachedData: cache.bytecode })
const cached: Record<string, Module> = script?.runInThisContext() ?? {}
const loaded = new Map<string, object>()

function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id)
  const known = loaded.get(id)
  if (known) return known
  const exported = {}
  loaded.set(id, exported)
  const evaluate: Module = cached[id] ?? new Script(readFileSync(pathOf(id), 'utf8'), pathOf(id)).runInThisContext()
  evaluate(exported, load)
  return exported
}

/** A run that needs new modules saves their source. The next saves the bytecode, as does any that reaches further. */
function improvedCache(): StartCache | undefined {
  const ids = [...new Set([...Object.keys(cached), ...loaded.keys()])]
  if (!cache || !script || ids.some((id) => !cached[id])) {
    const entries = ids.map((id) => `${JSON.stringify(id)}:${readFileSync(pathOf(id), 'utf8')}`)
    return { source: `({${entries.join(',')}})`, reach: 0 }
  }
  if (!script.cachedDataRejected && loaded.size <= cache.reach) return undefined
  return { source: cache.source, bytecode: script.createCachedData(), reach: loaded.size }
}

process.once('exit', () => writeStartCache(command, improvedCache))
load('./cli.js')
