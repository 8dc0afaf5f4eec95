import { crc32 } from 'node:zlib'
import { listBranches } from '../../git/branches.ts'
import { shallowBoundary } from '../../git/history.ts'
import { peekBranches } from '../../git/peek-ref.ts'
import { type Head, readHead } from '../../git/work-tree.ts'
import { readCache, writeCache } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Decision, Supersession } from '../../memory/decisions.ts'
import { codeBranches, memoryBranchOf } from './branches.ts'
import type { Standing } from './standing.ts'
import { type CodeEvidence, subjectOf, type Verdict } from './subject.ts'

/** Verdicts by subject. They hold for as long as no branch moves and no older history arrives. */
interface Cached {
  basis: number
  verdicts: [subject: string, verdict: Verdict][]
}

const CACHE = 'standing-3'
const VERDICTS_KEPT = 600

/** What git says of each item, in the same order. */
export async function verdictsOn(
  clone: Clone,
  items: readonly Decision[],
  evidence: CodeEvidence,
  head: Head,
): Promise<Verdict[]> {
  if (items.length === 0) return []
  const { repo } = clone
  const memoryBranch = memoryBranchOf(clone)
  const peeked = peekBranches(repo, (ref) => !ref.endsWith(`/${memoryBranch}`))
  const listed = peeked === undefined ? listBranches(repo) : undefined
  const stamp = peeked ?? listed?.filter(({ name }) => name !== memoryBranch)
  const basis = crc32(JSON.stringify([stamp, head, shallowBoundary(repo)]))
  const cached = readCache<Cached>(repo, CACHE)
  const verdicts = new Map(cached?.basis === basis ? cached.verdicts : [])

  const keyed = items.map((item) => {
    const subject = subjectOf(item, evidence.links, clone.person)
    // A subject lists all its session's files, so the cache keeps only a checksum of it.
    return [`${subject.time} ${crc32(JSON.stringify(subject))}`, subject] as const
  })
  const unjudged = new Map(keyed.filter(([key]) => !verdicts.has(key)))
  if (unjudged.size > 0) {
    const { judge } = await import('./judge.ts')
    const fresh = judge(repo, codeBranches(clone, listed), head, [...unjudged.values()], evidence)
    for (const [at, key] of [...unjudged.keys()].entries()) verdicts.set(key, fresh[at] ?? { state: 'current' })
    writeCache(repo, CACHE, { basis, verdicts: [...verdicts].slice(-VERDICTS_KEPT) } satisfies Cached)
  }
  return keyed.map(([key]) => verdicts.get(key) ?? { state: 'current' })
}

/** The decisions, each with how it stands against git. */
export async function withStanding<Each extends Decision>(
  clone: Clone,
  decisions: readonly Each[],
  ties: CodeEvidence & { supersessions: readonly Supersession[] },
  head: Head = readHead(clone.repo),
): Promise<(Each & Standing)[]> {
  const verdicts = await verdictsOn(clone, decisions, ties, head)
  const retiredBy = new Map(ties.supersessions)
  return decisions.map((decision, at) => {
    const by = [decision.id, ...(decision.aliases ?? [])].map((id) => retiredBy.get(id)).find(Boolean)
    return { ...decision, state: by ? 'superseded' : (verdicts[at]?.state ?? 'current'), by }
  })
}
