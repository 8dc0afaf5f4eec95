import type { BranchRecord } from '../../memory/branch-records.ts'
import { readCache, writeCache } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import type { LogLine } from '../../memory/daily.ts'
import type { Decision, Supersession } from '../../memory/decisions.ts'
import type { Handover } from '../../memory/handovers.ts'
import type { Fact } from '../../memory/records.ts'
import type { Session, SessionHeader } from '../../memory/session-file.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import type { Linked } from '../freshness/subject.ts'

/** All that a brief takes from the memory. It is cached, so a session start costs the same at any size. */
export interface Digest {
  /** The newest lines of the index, oldest first. */
  facts: Fact[]
  factCount: number
  /** Recent sessions and this person's own, the last active first. */
  sessions: SessionHeader[]
  /** Their items by name, as JSON, since few of them are shown. */
  items: Record<string, string>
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

const DIGEST = 'digest-3'
export const OWN_PAST = 'own-past-1'

export const inFull = ({ items }: Digest, header: SessionHeader | Session): Session =>
  'items' in header ? header : { ...header, items: JSON.parse(items[header.name] ?? '[]') }

export async function readDigest(clone: Clone, memory: Snapshot): Promise<Digest> {
  if (!memory.tip)
    return {
      facts: [],
      factCount: 0,
      sessions: [],
      items: {},
      log: [],
      handovers: [],
      decisions: [],
      links: [],
      branchRecords: [],
      supersessions: [],
    }
  const past = readCache<OwnPast>(clone.repo, OWN_PAST) ?? { paths: [], links: [], supersessions: [] }
  const basis = JSON.stringify([memory.tip, clone.person, clone.config['brief.daily_lines'], past])
  const cached = readCache<{ basis: string; digest: Digest }>(clone.repo, DIGEST)
  if (cached?.basis === basis) return cached.digest
  const { digestOfNewestDays } = await import('./newest-days.ts')
  const digest = digestOfNewestDays(clone, memory, past)
  writeCache(clone.repo, DIGEST, { basis, digest })
  return digest
}
