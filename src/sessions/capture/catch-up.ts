import { explain } from '../../errors.ts'
import { readText, writeAtomically } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import type { Clone } from '../../memory/clone.ts'
import { localPath } from '../../memory/local.ts'
import { addWarning } from '../../warnings.ts'
import { glanceAt } from '../recall/glance.ts'
import { readSeen } from '../seen.ts'
import { captureSource } from './capture.ts'
import { findSources, isCaptured } from './sources.ts'

/** When Baton came to this clone. The first to ask fixes it, and `init` asks. */
export function watchingSince(repo: Repo): number {
  const path = localPath(repo, 'since')
  const known = Number(readText(path))
  if (known > 0) return known
  writeAtomically(path, String(Date.now()))
  return Date.now()
}

/**
 * Captures the sessions that ended with no hook. Of those from before Baton came it takes only the last,
 * which the brief shows: the others are for `capture --all`.
 */
export async function catchUp(clone: Clone, startingId: string | undefined): Promise<void> {
  const { repo } = clone
  const since = watchingSince(repo)
  let foundContent = false
  for (const source of await findSources(repo)) {
    const isOld = source.modifiedAt < since && !readSeen(repo, source)
    if (source.id === startingId || (isOld && foundContent)) continue
    try {
      const captured = isCaptured(repo, source)
      if (!captured && !(await glanceAt(clone, source)).hasContent) continue
      foundContent = true
      if (!captured) await captureSource(clone, source, { final: true })
    } catch (error) {
      addWarning(`${source.path} could not be captured: ${explain(error)}`)
    }
  }
}
