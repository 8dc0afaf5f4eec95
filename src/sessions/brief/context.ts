import type { Head } from '../../git/work-tree.ts'
import type { Harness } from '../../harness/harness.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import type { SessionRef } from '../seen.ts'
import type { Digest } from './digest.ts'

export interface BriefRequest {
  occasion: 'start' | 'compact'
  /** The agent that will read it, if one will. */
  harness?: Harness
  /** The session that will read it. */
  session?: SessionRef & { transcript?: string }
}

/** What the parts of a brief are made from. */
export interface BriefContext extends BriefRequest {
  clone: Clone
  memory: Snapshot
  digest: Digest
  head: Head
}
