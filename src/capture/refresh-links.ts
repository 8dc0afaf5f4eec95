import { shallowBoundary } from '../git/history.ts'
import { copiesAmong, findArrivals, noteSearched } from '../links/arrivals.ts'
import { claimsOnArrivals } from '../links/content/recent.ts'
import { findCopies, trunkTips } from '../links/copies.ts'
import { readBranchRecords } from '../memory/branch-records.ts'
import { readCache, writeCache } from '../memory/cache.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { linkTable } from '../memory/links.ts'
import { renderNotes } from '../memory/notes/render.ts'
import { queuedJobs } from '../queue/waiting.ts'
import { noteIfAllCaptured } from '../sessions/captured-marks.ts'
import { explain } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { carryLinks, linkCommits } from './store-links.ts'

const SEARCHED = 'copies-2'

async function linkCopies(clone: Clone): Promise<void> {
  const memory = await readMemory(clone)
  const links = linkTable(memory)
  if (links.size === 0) return
  const tips = trunkTips(memory)
  const basis = [links.size, readBranchRecords(memory).length, ...tips, ...shallowBoundary(clone.repo)].join(' ')
  if (readCache<string>(clone.repo, SEARCHED) === basis) return
  await carryLinks(clone, findCopies(memory, links, tips))
  writeCache(clone.repo, SEARCHED, basis)
}

interface Refresh {
  /** A backfill has just matched every commit with this machine's sessions. */
  isMatched?: boolean
}

/** Looks at the commits that came to any branch with no hook: by a fetch, a stacking tool or a filter. */
export async function linkArrivals(clone: Clone, { isMatched }: Refresh = {}): Promise<void> {
  // A hook's job knows more of its commit, and the worker comes back here after it.
  if (queuedJobs(clone.repo).some((job) => job.kind === 'git' && job.hook !== 'pre-push')) return
  const arrivals = findArrivals(clone)
  if (!arrivals) return
  await carryLinks(clone, copiesAmong(await readMemory(clone), arrivals))
  const claims = isMatched ? [] : await claimsOnArrivals(clone, await readMemory(clone), arrivals.commits)
  for (const claim of claims) await linkCommits(clone, claim)
  noteSearched(clone.repo, arrivals)
}

/** Links the commits that have arrived, and renders the notes. Both can wait, so a failure is only a warning. */
export async function refreshLinks(clone: Clone, refresh?: Refresh): Promise<void> {
  await linkCopies(clone).catch((error) => addWarning(`Squashed commits were not linked: ${explain(error)}`))
  await linkArrivals(clone, refresh).catch((error) => addWarning(`New commits were not linked: ${explain(error)}`))
  await renderNotes(clone).catch((error) => addWarning(`The notes were not rendered: ${explain(error)}`))
  noteIfAllCaptured(clone.repo)
}
