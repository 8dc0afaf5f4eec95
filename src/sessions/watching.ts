import { existsSync, rmSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'
import { readText, writeAtomically } from '../util/files.ts'
import { isFuture } from '../util/time.ts'

/** Whether Baton watches this clone, and since when. */

const sincePath = (repo: Repo) => localPath(repo, 'since')

const savedSince = (repo: Repo) => Number(readText(sincePath(repo))) || 0

export const readSince = (repo: Repo): number | undefined => Math.min(savedSince(repo), Date.now()) || undefined

/** When Baton started watching this clone. The first call, normally from `init`, stores the time. */
export function watchingSince(repo: Repo): number {
  const known = savedSince(repo)
  if (known) return known
  writeAtomically(sincePath(repo), String(Date.now()))
  return Date.now()
}

/**
 * Corrects a start that was dated in the future, before which every session would seem to lie. The clock may be wrong
 * now instead, so the start moves no further back than the transcripts, of these times, that it was keeping out.
 */
export function correctSince(repo: Repo, unseenTimes: readonly number[]): void {
  const saved = savedSince(repo)
  if (!isFuture(saved)) return
  writeAtomically(
    sincePath(repo),
    String(Math.max(Date.now(), ...unseenTimes.filter((time) => time < saved).map((time) => Math.ceil(time) + 1))),
  )
}

export const stopWatching = (repo: Repo): void => rmSync(sincePath(repo), { force: true })

const uninstalledPath = (repo: Repo) => localPath(repo, 'uninstalled')

/** Hooks outlive `uninstall` in agents that are still running and in committed settings. They must then do nothing. */
export const isUninstalled = (repo: Repo): boolean => existsSync(uninstalledPath(repo))

export function setUninstalled(repo: Repo, uninstalled: boolean): void {
  if (uninstalled)
    writeAtomically(uninstalledPath(repo), 'Hooks do nothing in this clone until `baton init` runs again.\n')
  else rmSync(uninstalledPath(repo), { force: true })
}

export const isDisabled = (env: NodeJS.ProcessEnv): boolean => !/^(|0|false|no|off)$/i.test(env.BATON_DISABLE ?? '')
