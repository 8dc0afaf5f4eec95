import { readChecked, writeChecked } from '../memory/cache.ts'
import type { Clone } from '../memory/clone.ts'
import { rowOf, type SessionRow } from '../memory/sessions.ts'
import { sessionStatePath } from './session-ref.ts'
import { type Source, stampOf } from './sources.ts'

/** What a listing shows of a transcript that is not stored. */
interface Glance {
  row: SessionRow
  hasContent: boolean
}

type Saved = Glance & { basis: string }

/** Raised whenever another row would be made of the same transcript. */
const GLANCE_VERSION = 3

const savedPath = (clone: Clone, source: Source) => sessionStatePath(clone.repo, source, 'glance')
const basisOf = (clone: Clone, source: Source) =>
  JSON.stringify([GLANCE_VERSION, stampOf(source), clone.person, clone.config['redact.patterns']])

/** Undefined if the transcript has changed since it was last looked at. */
export function savedGlance(clone: Clone, source: Source): Glance | undefined {
  const saved = readChecked<Saved>(savedPath(clone, source))
  return saved?.basis === basisOf(clone, source) ? saved : undefined
}

export async function glanceAt(clone: Clone, source: Source): Promise<Glance> {
  const saved = savedGlance(clone, source)
  if (saved) return saved
  const { summarise } = await import('./summarise.ts')
  const { session, hasContent } = await summarise(clone, source)
  const glance: Saved = { row: rowOf(session), hasContent, basis: basisOf(clone, source) }
  writeChecked(savedPath(clone, source), glance)
  return glance
}
