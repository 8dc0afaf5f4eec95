import type { Repo } from '../../git/repo.ts'
import { localPath } from '../../memory/local.ts'
import { isUninstalled } from '../../sessions/watching.ts'
import { withLock } from '../../util/lock.ts'
import { type Change, changesFor, movesOfStrangers } from './changes.ts'
import { type Gap, gapsIn, hooksOffGap } from './gaps.ts'
import { removeBlock } from './hook-file.ts'
import { chooseLayout } from './layout.ts'
import { movedHooks, restoreMovedHooks, strandedHooks } from './moved-hooks.ts'
import { areHooksOff, readSurroundings } from './surroundings.ts'

export interface HooksReport {
  changes: Omit<Change, 'apply'>[]
  gaps: Gap[]
}

const LOCK_MAX_WAIT_MS = 10_000

/** A worker mends the hooks in the background, and must not undo a command that runs at the same time. */
export const withHooksLock = <T>(repo: Repo, task: () => T): Promise<T> =>
  withLock(localPath(repo, 'hooks.lock'), LOCK_MAX_WAIT_MS, async () => task())

function applied(changes: Change[]): Change[] {
  for (const change of changes) change.apply()
  return changes
}

const restoration = (path: string) =>
  ({ path, action: 'restored', fault: 'was moved aside by an earlier Baton' }) as const

/** What `installGitHooks` would change, and what it could not mend. This changes nothing. */
export function inspectGitHooks(repo: Repo): HooksReport {
  const around = readSurroundings(repo)
  if (areHooksOff(around)) return { changes: [], gaps: [hooksOffGap(around)] }
  const layout = chooseLayout(around)
  const changes = [...movedHooks(repo).map(restoration), ...movesOfStrangers(around), ...changesFor(around, layout)]
  return { changes, gaps: changes.some(({ fault }) => fault) ? [] : gapsIn(around, layout) }
}

/**
 * Installs, upgrades or mends Baton's git hooks. It needs nothing else that `init` does, and changes nothing that is
 * already right. Call it through `withHooksLock`.
 */
export function installGitHooks(repo: Repo): HooksReport {
  const around = readSurroundings(repo)
  if (areHooksOff(around)) return { changes: [], gaps: [hooksOffGap(around)] }
  // Other tools' hooks return to their places first, since the layout depends on which names they hold.
  const returned = [...restoreMovedHooks(repo).map(restoration), ...applied(movesOfStrangers(around))]
  const layout = chooseLayout(around)
  const changes = [...returned, ...applied(changesFor(around, layout))]
  return { changes, gaps: gapsIn(around, layout) }
}

/** The same for the worker, after another tool may have displaced the hooks. Returns what is still wrong. */
export async function mendGitHooks(repo: Repo): Promise<Gap[]> {
  // The worker inherits the `git -c` options of the command that woke it, which say nothing of the clone.
  if (/'(core\.hookspath|hook\.)/i.test(process.env.GIT_CONFIG_PARAMETERS ?? '')) return []
  return withHooksLock(repo, () => (isUninstalled(repo) ? [] : installGitHooks(repo).gaps))
}

/** Takes out what Baton wrote, and nothing else. */
export function removeGitHooks(repo: Repo): HooksReport {
  const around = readSurroundings(repo)
  const restored = restoreMovedHooks(repo).map(restoration)
  const stranded = strandedHooks(repo)
  for (const { path } of stranded) removeBlock(path)
  const gaps = stranded.map(({ path, moved }) => ({
    isBroken: true,
    text: `${path} keeps the lines that were added to it. The hook from before Baton is ${moved}: join the two.`,
  }))
  const moved = areHooksOff(around) ? [] : applied(movesOfStrangers(around))
  return { changes: [...restored, ...moved, ...applied(changesFor(around, { place: 'folder', scripts: [] }))], gaps }
}
