import { createHash } from 'node:crypto'
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type BuildOptions, build, transform } from 'esbuild'
import { bundleModules, type Module } from './build/modules.ts'
import { thirdPartyNotices } from './build/notices.ts'
import { rawText, zodApart } from './build/plugins.ts'

/** A larger module, which is a library, gets a file of its own so that only those who use it read it. */
const MOST_SHARED_BYTES = 50_000

const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  plugins: [rawText, zodApart],
  logLevel: 'warning',
}

// Without `minifySyntax`, which would drop the table as an unused value.
const MINIFY = { minifyWhitespace: true, minifyIdentifiers: true }

async function writeTable(file: string, modules: readonly Module[]): Promise<void> {
  const entries = modules.map(({ id, code }) => `${JSON.stringify(id)}(exports, require) {${code}}`)
  const { code } = await transform(`'use strict'; (() => ({${entries.join(',')}}))()`, MINIFY)
  writeFileSync(join('dist', file), code)
}

const { modules, inputs } = await bundleModules('src/cli.ts', common)
const isApart = ({ code }: Module) => code.length > MOST_SHARED_BYTES

rmSync('dist', { recursive: true, force: true })
mkdirSync('dist')
await writeTable(
  'program.js',
  modules.filter((module) => !isApart(module)),
)
for (const module of modules.filter(isApart)) await writeTable(module.id, [module])

const buildId = createHash('sha256').update(JSON.stringify(modules)).digest('hex').slice(0, 12)
await build({
  ...common,
  entryPoints: ['src/boot/boot.ts'],
  outfile: 'dist/cli.js',
  format: 'cjs',
  define: { BUILD_ID: JSON.stringify(buildId) },
})
chmodSync('dist/cli.js', 0o755)
// Node's loader of ES modules would cost a hook more than the hook's own work.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n')
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(inputs))
