import type { Clone } from '../memory/clone.ts'
import { sharedRemote } from '../memory/remote.ts'
import { glanceAt } from '../sessions/glance.ts'
import { readSeen } from '../sessions/seen.ts'
import { findSources, isCaptured } from '../sessions/sources.ts'
import { findVisitors } from '../sessions/visits/find.ts'
import { correctSince, watchingSince } from '../sessions/watching.ts'
import { explain } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { captureSource } from './capture.ts'

/**
 * Captures the sessions that ended with no hook. Of those from before `init` it takes only the last,
 * which the brief shows, and none where it would be shared unseen. The others are for `capture --all`.
 */
export async function catchUp(clone: Clone, startingId: string | undefined): Promise<void> {
  const { repo } = clone
  await findVisitors(clone)
  const sources = await findSources(repo)
  correctSince(
    repo,
    sources.filter((source) => !readSeen(repo, source)).map(({ modifiedAt }) => modifiedAt),
  )
  const since = watchingSince(repo)
  let foundContent = false
  for (const source of sources) {
    const isOld = source.modifiedAt < since && !readSeen(repo, source)
    if (source.id === startingId || (isOld && (foundContent || sharedRemote(clone)))) continue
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
