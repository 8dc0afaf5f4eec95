import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { isPartialClone } from '../../git/history.ts'
import type { Repo } from '../../git/repo.ts'
import { readText, writeAtomically, writtenAt } from '../../util/files.ts'
import { addWarning } from '../../util/warnings.ts'
import type { Clone } from '../clone.ts'
import { readTips } from '../intake.ts'
import { localPath } from '../local.ts'
import { DEFAULT_REF, kindOfTip, memoryRemote, trackingRef } from '../remote.ts'

/** What this clone knows of its remote without asking it. */

// The pre-push hook compares this file with the memory's tip, and starts Node only if they differ.
const syncedTipFile = (repo: Repo) => localPath(repo, 'synced-tip')
const lastTryFile = (repo: Repo) => localPath(repo, 'fetch-tried')
const answeredFile = (repo: Repo) => localPath(repo, 'fetch-answered')

export const syncedTip = (repo: Repo): string | undefined => readText(syncedTipFile(repo))?.trim()

export function recordSyncedTip(repo: Repo, tip: string | undefined): void {
  if (tip) writeAtomically(syncedTipFile(repo), `${tip}\n`)
  else rmSync(syncedTipFile(repo), { force: true })
}

export const recordFetchTry = (repo: Repo): void => writeAtomically(lastTryFile(repo), '')

/** Math.abs: after the clock is set back, the last try would otherwise seem recent for ever. */
export const msSinceFetchTry = (repo: Repo): number => Math.abs(Date.now() - (writtenAt(lastTryFile(repo)) ?? 0))

export const recordAnswer = (clone: Clone): void => writeAtomically(answeredFile(clone.repo), trackingRef(clone))

export const usedRefs = (repo: Repo): string[] => readText(localPath(repo, 'used-refs'))?.match(/^refs\/.+/gm) ?? []

/** So that the ref can be offered for removal once the setting has moved. The default needs no record. */
export function recordUsedRef({ repo, config }: Clone): void {
  const ref = config['memory.remote_ref']
  if (ref === DEFAULT_REF || usedRefs(repo).includes(ref)) return
  writeAtomically(localPath(repo, 'used-refs'), `${[...usedRefs(repo), ref].join('\n')}\n`)
}

/** Whether `git fetch` by itself would bring the remote's memory. */
function isCoveredByFetch(clone: Clone, refspecs: readonly string[]): boolean {
  const ref = clone.config['memory.remote_ref']
  return refspecs.some((refspec) => {
    const [from = '', to = ''] = refspec.replace(/^\+/, '').split(':')
    const rest = from.endsWith('*') && ref.startsWith(from.slice(0, -1)) ? ref.slice(from.length - 1) : undefined
    return (rest === undefined ? from === ref && to : to.replace('*', rest)) === trackingRef(clone)
  })
}

function whyNotFetched(clone: Clone): string | undefined {
  const { repo, settings } = clone
  const remote = memoryRemote(clone)
  if (!settings.has(`remote.${remote}.url`)) return undefined
  const isCovered = isCoveredByFetch(clone, settings.get(`remote.${remote}.fetch`) ?? [])
  const isPartial = isPartialClone(settings)
  if (isCovered && !isPartial) return undefined

  const { ours, theirs } = readTips(clone)
  if (theirs) {
    const isIncomplete = isPartial && theirs !== ours && kindOfTip(clone, theirs, ours) === 'incomplete'
    return isIncomplete ? 'this is a partial (blobless) clone' : undefined
  }
  if (isCovered || readText(answeredFile(repo)) === trackingRef(clone)) return undefined
  if (existsSync(join(repo.commonDir, 'shallow'))) return 'this is a shallow clone'
  const ref = clone.config['memory.remote_ref']
  return ref.startsWith('refs/heads/') ? 'this is a single-branch clone' : `git does not fetch ${ref}`
}

/** A sentence for a clone that cannot tell what memory its remote has. That differs from there being none. */
export function notFetched(clone: Clone): string | undefined {
  const cause = whyNotFetched(clone)
  return cause && `The memory on ${memoryRemote(clone)} is not fetched, because ${cause}. Run \`baton sync\`.`
}

/** For a read whose empty answer would otherwise pass for there being no memory. */
export function warnIfNotFetched(clone: Clone): void {
  const text = notFetched(clone)
  if (text) addWarning(text)
}
