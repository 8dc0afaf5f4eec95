import { readCache, readCacheBytes, writeCacheBytes } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { type Digest, OWN_PAST, type OwnPast } from './digest.ts'

const DIGEST = 'digest-4'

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
