import { readCache, writeCache } from '../../memory/cache.ts'
import { type Clone, isBy } from '../../memory/clone.ts'
import type { LogLine } from '../../memory/daily.ts'
import { sessionPath } from '../../memory/paths.ts'
import type { Fact } from '../../memory/records.ts'
import type { Session } from '../../memory/session-file.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { compareText } from '../../text.ts'

/** All that a brief takes from the memory. It is cached, so a session start costs the same at any size. */
export interface Digest {
  /** The newest lines of the index, oldest first. */
  facts: Fact[]
  factCount: number
  /** Recent sessions and this person's own, the last active first. */
  sessions: Session[]
  /** The newest days' lines, oldest first. */
  log: LogLine[]
}

const DIGEST = 'digest-1'
const OWN_SESSIONS = 'own-sessions-1'
const OWN_KEPT = 6

export async function readDigest(clone: Clone, memory: Snapshot): Promise<Digest> {
  if (!memory.tip) return { facts: [], factCount: 0, sessions: [], log: [] }
  const ownPaths = readCache<string[]>(clone.repo, OWN_SESSIONS) ?? []
  const basis = JSON.stringify([memory.tip, clone.person, clone.config['brief.daily_lines'], ownPaths])
  const cached = readCache<{ basis: string; digest: Digest }>(clone.repo, DIGEST)
  if (cached?.basis === basis) return cached.digest
  const { digestOfNewestDays } = await import('./newest-days.ts')
  const digest = digestOfNewestDays(clone, memory, ownPaths)
  writeCache(clone.repo, DIGEST, { basis, digest })
  return digest
}

/** Finds this person's last sessions, and their last on each branch, however old. That takes the whole history. */
export async function warmDigest(clone: Clone, memory: Snapshot): Promise<void> {
  const { storedSessions } = await import('../../memory/sessions.ts')
  const own = storedSessions(memory)
    .filter((row) => isBy(row, clone.person))
    .sort((a, b) => compareText(b.endedAt, a.endedAt))
  const branches = new Set<string | undefined>()
  const lastOnBranch = own.filter(({ branch }) => !branches.has(branch) && branches.add(branch))
  const kept = new Set([...own.slice(0, OWN_KEPT), ...lastOnBranch.slice(0, OWN_KEPT)])
  writeCache(
    clone.repo,
    OWN_SESSIONS,
    [...kept].map(({ name, startedAt }) => sessionPath(name, startedAt)),
  )
  await readDigest(clone, memory)
}
