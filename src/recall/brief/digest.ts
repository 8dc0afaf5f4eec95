import type { Item } from '../../conversation/summary.ts'
import type { LogLine } from '../../memory/daily.ts'
import type { Decision } from '../../memory/decisions.ts'
import type { Handover } from '../../memory/handovers.ts'
import type { Session, SessionHeader } from '../../memory/session-file.ts'

/** All that a brief takes from the memory. It is cached, so a session start costs the same at any size. */
export interface Digest {
  /** Recent sessions and this person's own, the last active first. */
  sessions: SessionHeader[]
  itemsOf(session: string): Item[]
  /** The newest days' lines, oldest first. */
  log: LogLine[]
  /** Those made or taken in the last days, newest first. Their sessions are among `sessions`. */
  handovers: Handover[]
  /** The newest recorded decisions, however old they are, oldest first. */
  decisions: Decision[]
  hasOlderDecisions: boolean
}

/** The paths of this person's last sessions, which the worker found in the whole history. The newest days may not show them. */
export const OWN_PAST = 'own-past-2'

export const inFull = ({ itemsOf }: Digest, header: SessionHeader | Session): Session =>
  'items' in header ? header : { ...header, items: itemsOf(header.name) }
