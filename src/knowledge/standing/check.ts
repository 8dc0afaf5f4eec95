import { crc32 } from 'node:zlib'
import { groupBranches, listBranches } from '../../git/branches.ts'
import { shallowBoundary } from '../../git/history.ts'
import { peekBranches } from '../../git/peek-ref.ts'
import { type Head, readHead } from '../../git/work-tree.ts'
import type { BranchRecord } from '../../memory/branch-records.ts'
import { readCache, writeCache } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Decision, Supersession } from '../../memory/decisions.ts'
import type { Standing } from './standing.ts'
import { type LinkIndex, subjectOf } from './subject.ts'

export interface CodeEvidence {
  links: LinkIndex
  branchRecords(): readonly BranchRecord[]
  supersessions: readonly Supersession[]
}

/** Verdicts by subject. They hold for as long as no branch moves and no older history arrives. */
interface Cached {
  basis: number
  states: [subject: string, state: Standing['state']][]
}

const CACHE = 'standing-2'
const VERDICTS_KEPT = 300

/** The decisions, each with how it stands against git. */
export async function withStanding<Each extends Decision>(
  clone: Clone,
  decisions: readonly Each[],
  ties: CodeEvidence,
  head: Head = readHead(clone.repo),
): Promise<(Each & Standing)[]> {
  if (decisions.length === 0) return []
  const { repo } = clone
  const memoryBranch = clone.config['memory.remote_ref'].replace('refs/heads/', '')
  const peeked = peekBranches(repo, (ref) => !ref.endsWith(`/${memoryBranch}`))
  const listed = peeked === undefined ? listBranches(repo) : undefined
  const stamp = peeked ?? listed?.filter(({ name }) => name !== memoryBranch)
  const basis = crc32(JSON.stringify([stamp, head, shallowBoundary(repo)]))
  const cached = readCache<Cached>(repo, CACHE)
  const states = new Map(cached?.basis === basis ? cached.states : [])

  const subjects = decisions.map((decision) => subjectOf(decision, ties.links, clone.person))
  const keys = subjects.map((subject) => JSON.stringify(subject))
  const unjudged = new Map(
    subjects.flatMap((subject, at) => (states.has(keys[at] ?? '') ? [] : [[keys[at] ?? '', subject] as const])),
  )
  if (unjudged.size > 0) {
    const branches = groupBranches(listed ?? listBranches(repo))
    branches.tips.delete(memoryBranch)
    const verdicts = (await import('./judge.ts')).judge(
      repo,
      branches,
      head,
      [...unjudged.values()],
      ties.branchRecords,
    )
    for (const [at, key] of [...unjudged.keys()].entries()) states.set(key, verdicts[at] ?? 'current')
    writeCache(repo, CACHE, { basis, states: [...states].slice(-VERDICTS_KEPT) } satisfies Cached)
  }

  const retiredBy = new Map(ties.supersessions)
  return decisions.map((decision, at) => {
    const by = [decision.id, ...(decision.aliases ?? [])].map((id) => retiredBy.get(id)).find(Boolean)
    return { ...decision, state: by ? 'superseded' : (states.get(keys[at] ?? '') ?? 'current'), by }
  })
}
