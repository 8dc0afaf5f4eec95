import { resolve } from 'node:path'
import { build, type Plugin } from 'esbuild'

const SUFFIX = '?script'

/** `import code from './main.ts?script'` gives the file, bundled for a browser, as text. */
export const pageScript: Plugin = {
  name: 'page-script',
  setup(bundler) {
    bundler.onResolve({ filter: /\?script$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice(0, -SUFFIX.length)),
      suffix: SUFFIX,
    }))
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path, suffix }) => {
      if (suffix !== SUFFIX) return undefined
      const { outputFiles } = await build({
        entryPoints: [path],
        bundle: true,
        minify: true,
        target: 'es2023',
        write: false,
      })
      return { contents: outputFiles[0]?.text, loader: 'text' }
    })
  },
}
