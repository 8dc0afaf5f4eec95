import { Script } from 'node:vm'
import { isInstalled, sourceOf } from './module-pack.ts'
import { readStartCache, type StartCache, writeStartCache } from './start-cache.ts'

/**
 * Runs the modules that the build made of `src/`, each when it is first used.
 * Those that a command has needed before come from one file with their bytecode, which Node 20 does not keep itself.
 */

type Module = (exports: object, require: (id: string) => unknown) => void

const USAGE_ERROR = 2

function commandName(): string {
  const words = process.argv.slice(2, process.argv[2] === 'hook' ? 5 : 3)
  return words.filter((word) => /^[a-z][a-z-]{0,15}$/.test(word)).join('.')
}

export function runLazily(entry: string): void {
  const command = commandName()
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
    const evaluate: Module = cached[id] ?? new Script(sourceOf(id), id).runInThisContext()
    evaluate(exported, load)
    return exported
  }

  /** A run that needs new modules saves their source. The next saves the bytecode, as does any that reaches further. */
  function improvedCache(): StartCache | undefined {
    const ids = [...new Set([...Object.keys(cached), ...loaded.keys()])]
    const needsSource = !cache || !script || ids.some((id) => !cached[id])
    const isSettled = !needsSource && !script.cachedDataRejected && loaded.size <= cache.reach
    if (isSettled || !isInstalled()) return undefined
    if (!needsSource) return { source: cache.source, bytecode: script.createCachedData(), reach: loaded.size }
    return { source: `({${ids.map((id) => `${JSON.stringify(id)}:${sourceOf(id)}`).join(',')}})`, reach: 0 }
  }

  // A mistyped command is not worth a file.
  process.once('exit', (status) => status !== USAGE_ERROR && writeStartCache(command, improvedCache))
  load(entry)
}
