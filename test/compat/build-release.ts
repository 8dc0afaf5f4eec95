import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'

const RELEASE = '1019067'
const PROJECT = resolve(import.meta.dirname, '../..')

/** The first release's `dist/`. */
export const RELEASED_DIST = join(PROJECT, 'node_modules/.cache', `baton-${RELEASE}`)

/** Builds the release from this repository's history, with the libraries of its own lock file, unless that is done. */
export function setup() {
  if (fs.existsSync(RELEASED_DIST)) return
  const archive = spawnSync('git', ['archive', `${RELEASE}^{commit}`], { cwd: PROJECT, maxBuffer: 2 ** 28 })
  if (archive.status !== 0) {
    throw new Error(
      `These tests build commit ${RELEASE}, which this checkout's history lacks. If it is shallow, run: git fetch --unshallow\n${archive.stderr}`,
    )
  }
  const source = fs.mkdtempSync(join(tmpdir(), 'baton-release-'))
  try {
    execFileSync('tar', ['-x'], { cwd: source, input: archive.stdout })
    execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--prefix', '.'], { cwd: source })
    execFileSync('npm', ['run', 'build', '--prefix', '.'], { cwd: source })
    // A copy that is cut short must not pass for a build.
    fs.cpSync(join(source, 'dist'), `${RELEASED_DIST}.partial`, { recursive: true })
    fs.renameSync(`${RELEASED_DIST}.partial`, RELEASED_DIST)
  } finally {
    fs.rmSync(source, { recursive: true, force: true })
  }
}
