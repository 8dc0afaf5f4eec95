import { transform } from 'esbuild'

/**
 * Turns one of esbuild's chunks into a module that `src/boot/` can evaluate at its first use. The rewrites go by the
 * shape of esbuild's output, so each is checked against what esbuild itself says of the chunk.
 */

export interface Chunk {
  name: string
  code: string
  /** The other chunks that it imports, as `./name`. */
  imports: readonly string[]
  dynamicImports: readonly string[]
  exports: readonly string[]
}

const BARE_IMPORT = /^import "(\.\/[^"]+)";\n/gm
const DYNAMIC_IMPORT = /\bimport\("(\.\/[^"]+)"\)/g
const EXPORTS = /^export \{([^}]*)\};$/m
const TOP_REQUIRE = /^var (import_\w+) = (require\("([^"]+)"\));\n/gm

function assertRewritten(
  { name }: Chunk,
  what: string,
  expected: readonly string[],
  matched: readonly unknown[],
): void {
  const missed = expected.filter((each) => !matched.includes(each))
  if (missed.length > 0) throw new Error(`In ${name}, the rewrite of ${what} did not match: ${missed.join(', ')}.`)
}

const captured = (code: string, pattern: RegExp, group = 1) => [...code.matchAll(pattern)].map((match) => match[group])

/** Plain properties, since esbuild's getters cost every module a closure for each export. */
function assignExports(chunk: Chunk, code: string): string {
  const listed = [...(EXPORTS.exec(code)?.[1] ?? '').matchAll(/([\w$]+)(?: as ([\w$]+))?/g)]
  const pairs = listed.map(([, own, as = own]) => ({ own, as }))
  assertRewritten(
    chunk,
    'exports',
    chunk.exports,
    pairs.map(({ as }) => as),
  )
  return code.replace(EXPORTS, () => pairs.map(({ own, as }) => `exports.${as} = ${own};`).join('\n'))
}

function requireDynamically(chunk: Chunk, code: string): string {
  assertRewritten(chunk, 'dynamic imports', chunk.dynamicImports, captured(code, DYNAMIC_IMPORT))
  return code.replace(DYNAMIC_IMPORT, 'Promise.resolve("$1").then(require)')
}

/** `var a = require("a"); a.b` becomes `var a; (a ??= require("a")).b`. */
function requireAtFirstUse(chunk: Chunk, code: string): string {
  const dropped = captured(chunk.code, BARE_IMPORT)
  assertRewritten(chunk, 'imports', chunk.imports, [...dropped, ...captured(code, TOP_REQUIRE, 3)])
  const calls = new Map([...code.matchAll(TOP_REQUIRE)].map(([, name = '', call]) => [name, call]))
  const body = code.replace(TOP_REQUIRE, '')
  const usedWhole = captured(body, /\b(import_\w+)\b(?!\.)/g)
  const names = [...calls.keys()]
  assertRewritten(
    chunk,
    'the uses of imports',
    names,
    names.filter((name) => !usedWhole.includes(name)),
  )
  return code
    .replace(TOP_REQUIRE, 'var $1;\n')
    .replace(/\b(import_\w+)(?=\.)/g, (name) => (calls.has(name) ? `(${name} ??= ${calls.get(name)})` : name))
}

/** An expression: a function of `exports` and `require`. */
export async function asLazyCommonJs(chunk: Chunk): Promise<string> {
  // esbuild lists every chunk below an entry for the sake of side effects, which no module here may rely on.
  const withOnlyImports = assignExports(chunk, requireDynamically(chunk, chunk.code.replace(BARE_IMPORT, '')))
  const body = requireAtFirstUse(chunk, (await transform(withOnlyImports, { format: 'cjs' })).code)
  // Without `minifySyntax`, which would drop the function as an unused value.
  const minify = { minifyWhitespace: true, minifyIdentifiers: true, legalComments: 'none' } as const
  return (await transform(`(exports, require) => {'use strict';${body}}`, minify)).code.replace(/;\s*$/, '')
}
