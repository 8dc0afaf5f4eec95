// npm runs this on install. From a git URL with --global it omits the dev dependencies that the build needs.
import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'

if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts --prefix .', { stdio: 'inherit' })
}
execSync('npm run --silent build --global=false --prefix .', { stdio: 'inherit' })
