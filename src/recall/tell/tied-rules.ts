import { personalRulesPath } from '../../config/find-files.ts'
import type { Repo } from '../../git/repo.ts'
import { readRules, rulesInForce } from '../../knowledge/rules/in-force.ts'
import { rulesTiedTo } from '../../knowledge/rules/paths.ts'
import type { Rule } from '../../knowledge/rules/rule.ts'
import { readCache, writeCache } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { writtenAt } from '../../util/files.ts'

/** Reading the rules takes the settings, and so a run of git. This cache spares that for a file that no rule covers. */

const CACHE = 'tied-rules-1'

interface Cached {
  tip?: string
  personalWrittenAt?: number
  tied: Rule[]
}

const isTied = ({ paths }: Rule) => paths.length > 0

/** The rules in force that are tied to paths. The cache serves every agent, so it also has those that this one reads elsewhere. */
export function readTiedRules(clone: Clone, memory: Snapshot, agent?: string): Rule[] {
  const personalWrittenAt = writtenAt(personalRulesPath())
  const tied = readRules(clone, memory).rules.filter(isTied)
  writeCache(clone.repo, CACHE, { tip: memory.tip, personalWrittenAt, tied } satisfies Cached)
  return tied.length > 0 ? rulesInForce(clone, memory, agent).standing.filter(isTied) : []
}

export function mayHaveRules(repo: Repo, tip: string | undefined, files: readonly string[]): boolean {
  const cached = readCache<Cached>(repo, CACHE)
  if (!cached || cached.tip !== tip || writtenAt(personalRulesPath()) !== cached.personalWrittenAt) return true
  return cached.tied.length > 0 && rulesTiedTo(cached.tied, files).length > 0
}
