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

/** Most runs of a hook have nothing to recall, so each later step of recall has a cache of its own, read when it is reached. */
const stageOpenedBy = (id: string): string | undefined =>
  process.argv[2] === 'hook' ? /^\.\/(recall\..+)\.js$/.exec(id)?.[1] : undefined

/** One start cache, and the modules that this run wanted of it in vain. */
function openStage(name: string) {
  const cache = readStartCache(name)
  const script = cache && new Script(cache.source, { filename: `baton ${name}`, cachedData: cache.bytecode })
  const modules: Record<string, Module> = script?.runInThisContext() ?? {}
  const missing: string[] = []

  /** A run that needs new modules saves their source. The next saves the bytecode, as does any that reaches further. */
  function improved(reach: number): StartCache | undefined {
    const needsSource = !cache || !script || missing.length > 0
    const isSettled = !needsSource && !script.cachedDataRejected && reach <= cache.reach
    if (isSettled || !isInstalled()) return undefined
    if (!needsSource) return { source: cache.source, bytecode: script.createCachedData(), reach }
    const ids = [...Object.keys(modules), ...missing]
    return { source: `({${ids.map((id) => `${JSON.stringify(id)}:${sourceOf(id)}`).join(',')}})`, reach: 0 }
  }
  return { modules, missing, save: (reach: number) => writeStartCache(name, () => improved(reach)) }
}

export function runLazily(entry: string): void {
  const stages = [openStage(commandName())]
  const loaded = new Map<string, object>()

  function load(id: string): unknown {
    if (!id.startsWith('./')) return require(id)
    const known = loaded.get(id)
    if (known) return known
    const exported = {}
    loaded.set(id, exported)
    const opened = stageOpenedBy(id)
    if (opened) stages.push(openStage(opened))
    const cached = stages.find(({ modules }) => modules[id])?.modules[id]
    if (!cached) stages.at(-1)?.missing.push(id)
    const evaluate: Module = cached ?? new Script(sourceOf(id), id).runInThisContext()
    evaluate(exported, load)
    return exported
  }

  process.once('exit', (status) => {
    // A mistyped command is not worth a file.
    if (status !== USAGE_ERROR) for (const stage of stages) stage.save(loaded.size)
  })
  load(entry)
}
