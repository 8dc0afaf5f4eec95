import { spawnSync } from 'node:child_process'
import { join, resolve } from 'node:path'
import { readText, writeAtomically } from '../src/util/files.ts'
import versions from '../test/agents/versions.json' with { type: 'json' }

const cache = resolve(process.env.BATON_AGENTS_DIR ?? '.agents-cache')
const LOOPBACK_ONLY = ['-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh']

function runOrExit(program: string, args: string[], cwd = '.'): void {
  const { status } = spawnSync(program, args, {
    cwd,
    stdio: 'inherit',
    env: { ...process.env, BATON_AGENTS_DIR: cache },
  })
  if (status !== 0) process.exit(status ?? 1)
}

function install(dependencies: Record<string, string>, folder: string, ...flags: string[]): void {
  const manifest = JSON.stringify({ private: true, dependencies })
  // Written last, so that an interrupted install is done again.
  const stamp = join(folder, 'installed.json')
  if (readText(stamp) === manifest) return
  console.log(`Installing ${Object.keys(dependencies).join(', ')} into ${folder}`)
  writeAtomically(join(folder, 'package.json'), manifest)
  runOrExit('npm', ['install', '--prefix', '.', '--no-audit', '--no-fund', ...flags], folder)
  writeAtomically(stamp, manifest)
}

install(versions, cache)
// Lefthook's install script writes its config and a hook into the enclosing repository, so it is no dev dependency.
install({ lefthook: '2.3.3' }, join(cache, 'tools'), '--ignore-scripts')
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'agents', ...process.argv.slice(2)]
if (spawnSync('unshare', [...LOOPBACK_ONLY, 'true']).status === 0) {
  runOrExit('unshare', [...LOOPBACK_ONLY, process.execPath, ...vitest])
} else {
  console.warn(
    'No loopback-only network namespace can be made here (it takes unshare and ip), so the agents can reach the network.',
  )
  runOrExit(process.execPath, vitest)
}
