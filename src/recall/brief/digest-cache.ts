import { readCache, readCacheEntry, writeCacheEntry } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { type Digest, OWN_PAST } from './digest.ts'

const DIGEST = 'digest-9'

/** The head is the basis. The first part is the digest, and each other one a session's items, of which a brief parses few. */
function saveDigest({ repo }: Clone, basis: string, digest: Digest): void {
  const items = digest.sessions.map(({ name }) => JSON.stringify(digest.itemsOf(name)))
  writeCacheEntry(repo, DIGEST, basis, [JSON.stringify(digest), ...items])
}

function savedDigest({ repo }: Clone, basis: string): Digest | undefined {
  const entry = readCacheEntry<string>(repo, DIGEST)
  if (entry?.head !== basis) return undefined
  const digest = entry.json<Omit<Digest, 'itemsOf'>>(0)
  return { ...digest, itemsOf: (session) => entry.json(1 + digest.sessions.findIndex(({ name }) => name === session)) }
}

export async function readDigest(clone: Clone, memory: Snapshot): Promise<Digest> {
  if (!memory.tip)
    return { sessions: [], itemsOf: () => [], log: [], handovers: [], decisions: [], hasOlderDecisions: false }
  const past = readCache<string[]>(clone.repo, OWN_PAST) ?? []
  const basis = JSON.stringify([memory.tip, clone.person, clone.config['brief.daily_lines'], past])
  const cached = savedDigest(clone, basis)
  if (cached) return cached
  const { digestOfNewestDays } = await import('./newest-days.ts')
  const digest = digestOfNewestDays(clone, memory, past)
  saveDigest(clone, basis, digest)
  return digest
}
