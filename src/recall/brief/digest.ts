import type { Item } from '../../conversation/summary.ts'
import type { Linked } from '../../knowledge/freshness/subject.ts'
import type { BranchRecord } from '../../memory/branch-records.ts'
import { readCache, readCacheBytes, writeCacheBytes } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import type { LogLine } from '../../memory/daily.ts'
import type { Decision, Supersession } from '../../memory/decisions.ts'
import type { Handover } from '../../memory/handovers.ts'
import type { Session, SessionHeader } from '../../memory/session-file.ts'
import type { Snapshot } from '../../memory/snapshot.ts'

/** All that a brief takes from the memory. It is cached, so a session start costs the same at any size. */
export interface Digest {
  /** The newest lines of the index, oldest first. */
  facts: { id: string; line: string }[]
  factCount: number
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

const DIGEST = 'digest-4'
export const OWN_PAST = 'own-past-1'

export const inFull = ({ itemsOf }: Digest, header: SessionHeader | Session): Session =>
  'items' in header ? header : { ...header, items: itemsOf(header.name) }

/** A line for the basis, one for the digest, and one for each session's items, of which a brief parses few. */
function encode(basis: string, digest: Digest): Buffer {
  const items = digest.sessions.map(({ name }) => JSON.stringify(digest.itemsOf(name)))
  return Buffer.from([basis, JSON.stringify(digest), ...items, ''].join('\n'))
}

function decode(basis: string, bytes: Buffer): Digest | undefined {
  const ends: number[] = []
  for (let end = bytes.indexOf('\n'); end >= 0; end = bytes.indexOf('\n', end + 1)) ends.push(end)
  const line = (at: number) => bytes.toString('utf8', (ends[at - 1] ?? -1) + 1, ends[at])
  if (line(0) !== basis) return undefined
  const digest: Omit<Digest, 'itemsOf'> = JSON.parse(line(1))
  const itemsOf = (session: string) => JSON.parse(line(2 + digest.sessions.findIndex(({ name }) => name === session)))
  return { ...digest, itemsOf }
}

export async function readDigest(clone: Clone, memory: Snapshot): Promise<Digest> {
  if (!memory.tip)
    return {
      facts: [],
      factCount: 0,
      sessions: [],
      itemsOf: () => [],
      log: [],
      handovers: [],
      decisions: [],
      links: [],
      branchRecords: [],
      supersessions: [],
    }
  const past = readCache<OwnPast>(clone.repo, OWN_PAST) ?? { paths: [], links: [], supersessions: [] }
  const basis = JSON.stringify([memory.tip, clone.person, clone.config['brief.daily_lines'], past])
  const bytes = readCacheBytes(clone.repo, DIGEST)
  const cached = bytes && decode(basis, bytes)
  if (cached) return cached
  const { digestOfNewestDays } = await import('./newest-days.ts')
  const digest = digestOfNewestDays(clone, memory, past)
  writeCacheBytes(clone.repo, DIGEST, encode(basis, digest))
  return digest
}
