import { HARNESSES } from '../../harness/registry.ts'
import type { Clone } from '../../memory/clone.ts'
import { savedGlance } from '../../sessions/glance.ts'
import { isSameSession } from '../../sessions/session-ref.ts'
import { findSources, isPending, type Source } from '../../sessions/sources.ts'
import { firstOf } from '../../util/collections.ts'
import { isFuture } from '../../util/time.ts'
import type { BriefRequest } from './context.ts'

const MAX_TRIED = 4

/** The newest transcripts that the memory lacks, as of a session that was killed or has only just ended. */
export async function uncapturedSince(
  clone: Clone,
  { harness, session }: BriefRequest,
  since: number,
): Promise<Source[]> {
  const sources = await findSources(clone.repo, {
    harnesses: harness ? [harness] : HARNESSES,
    folders: [clone.repo.root],
    since,
  })
  const isNewer = (source: Source) => since === 0 || !isFuture(source.modifiedAt)
  const isWaiting = (source: Source) =>
    isNewer(source) && !isSameSession(source, session) && isPending(clone.repo, source)
  return firstOf(sources, MAX_TRIED, isWaiting).filter((source) => savedGlance(clone, source)?.hasContent !== false)
}
