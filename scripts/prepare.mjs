// npm runs this after `npm ci`, before it packs, and when it installs from a git URL or a folder.
import { execSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'

const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'))

/**
 * `npm pack` prints the tarball's name for a shell to use, so all other output goes to stderr.
 * @param {string} command
 */
const npm = (command) => execSync(`npm ${command} --global=false --prefix .`, { stdio: ['ignore', 2, 2] })

/** npm warns of a `prepare` script in a tarball, which is already built. `postpack` puts the manifest back. */
function hidePrepareScript() {
  const { prepare: _, ...scripts } = manifest.scripts
  fs.copyFileSync('package.json', 'package.json.original')
  fs.writeFileSync('package.json', `${JSON.stringify({ ...manifest, scripts }, undefined, 2)}\n`)
}

/**
 * For a global install from a git URL, npm 11 and older link the package's folder to their own temporary clone, unpack
 * through that link, and then delete the clone. With a real folder there, what they unpack stays.
 */
function replaceLinkToTemporaryClone() {
  const { npm_config_global_prefix: prefix = '', npm_package_resolved: packed = '' } = process.env
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', manifest.name)
  if (!/_cacache.tmp.git-clone/.test(packed) || !fs.existsSync(folder)) return
  if (fs.realpathSync(folder) !== fs.realpathSync('.')) return
  fs.unlinkSync(folder)
  fs.mkdirSync(folder)
}

// A fresh clone has no dev dependencies, and a global install omits them.
if (!fs.existsSync('node_modules/esbuild'))
  npm('ci --include=dev --ignore-scripts --no-audit --no-fund --dry-run=false')
npm('run --silent build')
if (process.env.npm_command === 'pack') hidePrepareScript()
else replaceLinkToTemporaryClone()
