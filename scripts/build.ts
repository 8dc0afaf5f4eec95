import { createHash } from 'node:crypto'
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { type BuildOptions, build } from 'esbuild'
import { bundleModules, packModules } from './build/modules.ts'
import { thirdPartyNotices } from './build/notices.ts'
import { pageScript } from './build/page-script.ts'
import { nativeDeflate, rawText, zodApart } from './build/plugins.ts'

const ENTRY = 'src/cli.ts'
const platform: BuildOptions = { bundle: true, platform: 'node', target: 'node20.19', logLevel: 'warning' }
const program: BuildOptions = {
  ...platform,
  mainFields: ['module', 'main'],
  plugins: [pageScript, rawText, zodApart, nativeDeflate],
}

// What `BATON_DEBUG` runs. It keeps its names, and it tells which files the program is made of.
const debug = await build({
  ...program,
  entryPoints: [ENTRY],
  outfile: 'dist/debug.js',
  format: 'cjs',
  minifyWhitespace: true,
  legalComments: 'none',
  sourcemap: true,
  sourcesContent: false,
  metafile: true,
  write: false,
})
const inputs = Object.keys(debug.metafile.inputs)
const pack = packModules(await bundleModules(ENTRY, inputs, program))
const buildId = createHash('sha256').update(pack).digest('hex').slice(0, 12)

rmSync('dist', { recursive: true, force: true })
mkdirSync('dist')
writeFileSync(`dist/modules-${buildId}`, pack)
for (const { path, contents } of debug.outputFiles) writeFileSync(path, contents)
await build({
  ...platform,
  entryPoints: ['src/boot/boot.ts'],
  outfile: 'dist/cli.js',
  format: 'cjs',
  define: { BUILD_ID: JSON.stringify(buildId) },
})
chmodSync('dist/cli.js', 0o755)
// Node's loader of ES modules would cost a hook more than the hook's own work.
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n')
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(inputs))
