import type { Head } from '../../git/work-tree.ts'
import type { Harness } from '../../harness/harness.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import type { SessionRef } from '../../sessions/session-ref.ts'
import type { Digest } from './digest.ts'

/** `run` sets this to the name of the session that it put in the first prompt. */
export const LOADED_VARIABLE = 'BATON_LOADED_SESSION'

export interface BriefRequest {
  occasion: 'start' | 'compact'
  /** The agent that will read it, if one will. */
  harness?: Harness
  /** The session that will read it. */
  session?: SessionRef & { transcript?: string }
  /** The name of a session that the reader already has. */
  loaded?: string
  /** The id of a handover that has just been picked up. */
  pickedUp?: string
  /** The files with uncommitted changes, if git has been asked already. */
  changed?: string[]
  /** It is for a session yet to start, whose own hook will look for what has not been captured. */
  isAhead?: boolean
}

/** What the parts of a brief are made from. */
export interface BriefContext extends BriefRequest {
  clone: Clone
  memory: Snapshot
  digest: Digest
  head: Head
}

export const budgetOf = (clone: Clone, { harness }: BriefRequest): number =>
  Math.min(clone.config['brief.budget'], harness?.briefLimit ?? Number.POSITIVE_INFINITY)
