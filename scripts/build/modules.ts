import { basename } from 'node:path'
import { type BuildOptions, build } from 'esbuild'
import { asLazyCommonJs } from './rewrite.ts'

interface Module {
  id: string
  code: string
}

/** One module for each source file among the inputs, and one for each library with only what is used of it. */
export async function bundleModules(entry: string, inputs: readonly string[], common: BuildOptions): Promise<Module[]> {
  const sources = inputs.filter((path) => /^src\/.*\.ts$/.test(path))
  const entryPoints = sources.map((path) => ({ in: path, out: path.slice('src/'.length, -3).replaceAll('/', '.') }))
  const options = { ...common, format: 'esm', outdir: '.', write: false, metafile: true } as const
  const { outputFiles, metafile } = await build({ ...options, entryPoints, splitting: true })
  const importsOf = (name: string) => metafile.outputs[name]?.imports.filter(({ external }) => !external) ?? []

  const used = new Set([basename(entry).replace(/ts$/, 'js')])
  for (const name of used) for (const { path } of importsOf(name)) used.add(path)

  async function moduleOf(name: string, code: string): Promise<Module> {
    const idsOf = (wanted: string) => importsOf(name).flatMap(({ kind, path }) => (kind === wanted ? `./${path}` : []))
    const exports = metafile.outputs[name]?.exports ?? []
    const chunk = { name, code, exports, imports: idsOf('import-statement'), dynamicImports: idsOf('dynamic-import') }
    return { id: `./${name}`, code: await asLazyCommonJs(chunk) }
  }
  const chunks = outputFiles.filter(({ path }) => used.has(basename(path)))
  return Promise.all(chunks.map(({ path, text }) => moduleOf(basename(path), text)))
}

/** The file that `src/boot/module-pack.ts` reads. */
export function packModules(modules: readonly Module[]): string {
  let end = 0
  const places = modules.map(({ id, code }) => {
    const start = end
    end += Buffer.byteLength(code)
    return [id, [start, end]]
  })
  return `${JSON.stringify(Object.fromEntries(places))}\n${modules.map(({ code }) => code).join('')}`
}
