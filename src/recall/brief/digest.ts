import type { Item } from '../../conversation/summary.ts'
import type { Linked } from '../../knowledge/standing/subject.ts'
import type { BranchRecord } from '../../memory/branch-records.ts'
import type { LogLine } from '../../memory/daily.ts'
import type { Decision, Supersession } from '../../memory/decisions.ts'
import type { Handover } from '../../memory/handovers.ts'
import type { Session, SessionHeader } from '../../memory/session-file.ts'

/** All that a brief takes from the memory. It is cached, so a session start costs the same at any size. */
export interface Digest {
  /** The newest memory lines, oldest first. */
  memoryLines: { id: string; line: string }[]
  memoryLineCount: number
  /** Recent sessions and this person's own, the last active first. */
  sessions: SessionHeader[]
  itemsOf(session: string): Item[]
  /** The newest days' lines, oldest first. */
  log: LogLine[]
  /** Those made or taken in the last days, newest first. Their sessions are among `sessions`. */
  handovers: Handover[]
  /** The recorded decisions in `log`, and what ties them and the sessions' to the code. */
  decisions: Decision[]
  links: Linked[]
  branchRecords: BranchRecord[]
  supersessions: Supersession[]
}

/** What the worker found of this person's work in the whole history, which the newest days may not show. */
export interface OwnPast extends Pick<Digest, 'links' | 'supersessions'> {
  paths: string[]
}

export const OWN_PAST = 'own-past-1'

export const inFull = ({ itemsOf }: Digest, header: SessionHeader | Session): Session =>
  'items' in header ? header : { ...header, items: itemsOf(header.name) }
