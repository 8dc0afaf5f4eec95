import { shallowBoundary } from '../git/history.ts'
import { findCopies, trunkTips } from '../links/copies.ts'
import { readBranchRecords } from '../memory/branch-records.ts'
import { readCache, writeCache } from '../memory/cache.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { readLinks } from '../memory/links.ts'
import { renderNotes } from '../memory/notes/render.ts'
import { noteIfAllCaptured } from '../sessions/captured-marks.ts'
import { explain } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { carryLinks } from './store-links.ts'

const SEARCHED = 'copies-1'

async function linkCopies(clone: Clone): Promise<void> {
  const memory = await readMemory(clone)
  const links = readLinks(memory)
  if (links.length === 0) return
  const tips = trunkTips(memory)
  const basis = [links.length, readBranchRecords(memory).length, ...tips, ...shallowBoundary(clone.repo)].join(' ')
  if (readCache<string>(clone.repo, SEARCHED) === basis) return
  await carryLinks(clone, findCopies(memory, links, tips))
  writeCache(clone.repo, SEARCHED, basis)
}

/** Links the squashes that have arrived, and renders the notes. Both can wait, so a failure is only a warning. */
export async function refreshLinks(clone: Clone): Promise<void> {
  await linkCopies(clone).catch((error) => addWarning(`Squashed commits were not linked: ${explain(error)}`))
  await renderNotes(clone).catch((error) => addWarning(`The notes were not rendered: ${explain(error)}`))
  noteIfAllCaptured(clone.repo)
}
