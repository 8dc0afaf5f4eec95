import { createHash } from 'node:crypto'
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type BuildOptions, build } from 'esbuild'
import { bundleModules } from './build/modules.ts'
import { thirdPartyNotices } from './build/notices.ts'
import { pageScript } from './build/page-script.ts'
import { nativeDeflate, rawText, zodApart } from './build/plugins.ts'

const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  plugins: [pageScript, rawText, zodApart, nativeDeflate],
  logLevel: 'warning',
}

const { modules, inputs } = await bundleModules('src/cli.ts', common)

rmSync('dist', { recursive: true, force: true })
mkdirSync('dist/modules', { recursive: true })
for (const { id, code } of modules) writeFileSync(join('dist/modules', id), code)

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
