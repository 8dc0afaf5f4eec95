import { basename } from 'node:path'
import { type BuildOptions, build, transform } from 'esbuild'

/** A module of the program, as an expression: a function of `exports` and `require`. */
interface Module {
  id: string
  code: string
}

export interface Bundle {
  modules: Module[]
  /** The files that they were made from. */
  inputs: string[]
}

const BARE_IMPORT = /^import "\.\/[^"]+";\n/gm
const DYNAMIC_IMPORT = /\bimport\(("\.\/[^"]+")\)/g
const EXPORTS = /^export \{([^}]*)\};$/m
const TOP_REQUIRE = /^var (import_\w+) = (require\("[^"]+"\));\n/gm

/** Plain properties, since esbuild's getters cost every module a closure for each export. */
const assignments = (_: string, names: string) =>
  [...names.matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(([, own, as]) => `exports.${as ?? own} = ${own};`).join('\n')

/** `var a = require("a"); a.b` becomes `var a; (a ??= require("a")).b`. */
function requireAtFirstUse(code: string): string {
  const calls = new Map([...code.matchAll(TOP_REQUIRE)].map(([, name, call]) => [name, call]))
  return code
    .replace(TOP_REQUIRE, 'var $1;\n')
    .replace(/\b(import_\w+)(?=\.)/g, (name) => (calls.has(name) ? `(${name} ??= ${calls.get(name)})` : name))
}

async function asLazyCommonJs(chunk: string): Promise<string> {
  const withOnlyImports = chunk
    // esbuild lists every chunk below an entry for the sake of side effects, which no module here may rely on.
    .replace(BARE_IMPORT, '')
    .replace(DYNAMIC_IMPORT, 'Promise.resolve($1).then(require)')
    .replace(EXPORTS, assignments)
  const body = requireAtFirstUse((await transform(withOnlyImports, { format: 'cjs' })).code)
  // Without `minifySyntax`, which would drop the function as an unused value.
  const minify = { minifyWhitespace: true, minifyIdentifiers: true, legalComments: 'none' } as const
  return (await transform(`(exports, require) => {'use strict';${body}}`, minify)).code.replace(/;\s*$/, '')
}

/** One module for each source file, and one for each library with only what is used of it. */
export async function bundleModules(entry: string, common: BuildOptions): Promise<Bundle> {
  const options = { ...common, format: 'esm', outdir: '.', write: false, metafile: true } as const
  const inputs = Object.keys((await build({ ...options, entryPoints: [entry] })).metafile.inputs)
  const sources = inputs.filter((path) => /^src\/.*\.ts$/.test(path))
  const entryPoints = sources.map((path) => ({ in: path, out: path.slice('src/'.length, -3).replaceAll('/', '.') }))
  const { outputFiles, metafile } = await build({ ...options, entryPoints, splitting: true })

  const used = new Set([basename(entry).replace(/ts$/, 'js')])
  for (const name of used) {
    for (const { path, external } of metafile.outputs[name]?.imports ?? []) if (!external) used.add(path)
  }
  const chunks = outputFiles.filter(({ path }) => used.has(basename(path)))
  const modules = await Promise.all(
    chunks.map(async ({ path, text }) => ({ id: `./${basename(path)}`, code: await asLazyCommonJs(text) })),
  )
  return { modules, inputs }
}
