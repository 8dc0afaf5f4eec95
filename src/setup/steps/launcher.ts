import { realpathSync, rmSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { LAUNCHER } from '../../harness/shared/invocation.ts'
import { readText, writeAtomically } from '../../util/files.ts'
import { findProgram } from '../../util/programs.ts'
import { isExecutable, removeIfEmpty } from '../files/disk.ts'
import { shownPath } from '../places.ts'
import type { Outcome, Step } from '../step.ts'
import { setGitSetting } from './git-settings.ts'

const DETAIL = 'starts Baton for hooks that lack it on their PATH'
const ALIAS = `!"$(git rev-parse --git-common-dir)/${LAUNCHER}"`

export const NOT_ON_PATH =
  'git-baton is not on the PATH. Hooks and `git baton` work without it, but agents need it there to start the MCP server.'

const launcherPath = (repo: Repo): string => join(repo.commonDir, LAUNCHER)

/** npm adds a project's own programs to the PATH only while it runs one. An agent will not see them. */
export function isOnPath(): boolean {
  const program = findProgram('git-baton', process.env)
  return program !== undefined && !dirname(program).endsWith(`node_modules${sep}.bin`)
}

const quoted = (path: string) => `'${path.replaceAll(sep, '/').replaceAll("'", "'\\''")}'`

/** The end of a launcher, which starts this Baton with this Node. If either has gone it exits with `codeIfGone`. */
export const startingLines = (codeIfGone: number): string => `node=${quoted(process.execPath)}
cli=${quoted(realpathSync(process.argv[1] ?? ''))}
[ -x "$node" ] || node=$(command -v node) || exit ${codeIfGone}
[ -f "$cli" ] || exit ${codeIfGone}
exec "$node" "$cli" "$@"
`

const script = () => `#!/bin/sh
# Written by \`baton init\`. It does nothing if Baton or Node has gone.
${startingLines(0)}`

export const isLauncherCurrent = (repo: Repo): boolean =>
  readText(launcherPath(repo)) === script() && isExecutable(launcherPath(repo))

export const writeLauncher = (repo: Repo): void => writeAtomically(launcherPath(repo), script(), { mode: 0o755 })

export const launcher: Step = {
  install(installation) {
    const { repo } = installation.clone
    const outcomes: Outcome[] = []
    if (!isLauncherCurrent(repo)) {
      const action = readText(launcherPath(repo)) === undefined ? 'created' : 'updated'
      writeLauncher(repo)
      outcomes.push({ kind: 'change', action, subject: shownPath(repo, launcherPath(repo)), detail: DETAIL })
    }
    if (isOnPath()) return outcomes
    const alias = setGitSetting(installation, 'alias.baton', ALIAS, 'makes `git baton` work in this clone')
    return [...outcomes, ...alias, { kind: 'note', text: NOT_ON_PATH }]
  },

  uninstall({ repo }) {
    const path = launcherPath(repo)
    if (readText(path) === undefined) return []
    rmSync(path)
    removeIfEmpty(dirname(path))
    return [{ kind: 'change', action: 'removed', subject: shownPath(repo, path), detail: 'launcher' }]
  },
}
