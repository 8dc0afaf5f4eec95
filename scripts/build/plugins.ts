import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Plugin, PluginBuild } from 'esbuild'

/** `import text from './file?raw'`, as Vitest understands it. */
export const rawText: Plugin = {
  name: 'raw-text',
  setup(bundler) {
    bundler.onResolve({ filter: /\?raw$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.replace(/\?raw$/, '')),
      suffix: '?raw',
    }))
    bundler.onLoad({ filter: /./ }, ({ path, suffix }) =>
      suffix === '?raw' ? { contents: readFileSync(path), loader: 'text' } : undefined,
    )
  },
}

/**
 * A patch that an upgrade of its library has made miss would only slow the hooks, unseen. So the build fails unless
 * the returned function has been called with each of these names.
 */
function expectPatches<Name extends string>(bundler: PluginBuild, ...names: Name[]): (name: Name) => void {
  const unmatched = new Set(names)
  bundler.onEnd(() => ({ errors: [...unmatched].map((name) => ({ text: `The patch of ${name} did not match.` })) }))
  return (name) => unmatched.delete(name)
}

/** The MCP SDK uses all of zod. Were the copy shared, every hook would load 60 KB that it does not need. */
export const zodApart: Plugin = {
  name: 'zod-apart',
  setup(bundler) {
    const suffix = '?sdk'
    const matched = expectPatches(bundler, "the SDK's zod")
    bundler.onResolve({ filter: /^(zod($|\/)|\.)/ }, async ({ path, importer, resolveDir, kind, pluginData }) => {
      const isFromSdk = path.startsWith('zod') && /@modelcontextprotocol|zod-to-json-schema/.test(importer)
      if (!isFromSdk && pluginData !== suffix) return undefined
      return { ...(await bundler.resolve(path, { resolveDir, kind })), suffix }
    })
    bundler.onLoad({ filter: /zod/ }, (file) => {
      if (file.suffix !== suffix) return undefined
      matched("the SDK's zod")
      return { contents: readFileSync(file.path), pluginData: suffix }
    })
  },
}

/** isomorphic-git would compress through web streams, whose loading is a fifth of a write's time. Node's zlib is at hand. */
export const nativeDeflate: Plugin = {
  name: 'native-deflate',
  setup(bundler) {
    const matched = expectPatches(bundler, 'CompressionStream', 'pako')
    // Its entry for Node is CommonJS, of which nothing unused could be left out.
    bundler.onResolve({ filter: /^isomorphic-git$/ }, () => ({ path: resolve('node_modules/isomorphic-git/index.js') }))
    bundler.onLoad({ filter: /isomorphic-git[\\/]index\./ }, ({ path }) => {
      const code = readFileSync(path, 'utf8')
      if (code.includes('new CompressionStream(')) matched('CompressionStream')
      return { contents: `const CompressionStream = undefined;\n${code}` }
    })
    bundler.onResolve({ filter: /^pako$/ }, ({ path }) => {
      matched('pako')
      return { path, namespace: 'zlib' }
    })
    bundler.onLoad({ filter: /./, namespace: 'zlib' }, () => ({
      contents: "import { deflateSync } from 'node:zlib'; export default { deflate: (bytes) => deflateSync(bytes) }",
    }))
  },
}
