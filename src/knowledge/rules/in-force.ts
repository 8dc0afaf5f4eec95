import { readCache, writeCache } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import { dayOf } from '../../memory/paths.ts'
import { isBy } from '../../memory/person.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { queuedEvents } from '../../queue/waiting.ts'
import { uniqueBy } from '../../util/collections.ts'
import { plural } from '../../util/text.ts'
import { amendmentsOf } from '../amended.ts'
import { writtenDownIn } from './instruction-files.ts'
import { readPersonal } from './personal.ts'
import { lineOfRule, type Rule, ruleOfLine, type Settled } from './rule.ts'
import { readTeamLog, teamLogOf } from './team-log.ts'

/** What an agent is told of rules. Hooks call this, so it mines nothing and reads only small files. */

/** A suggestion, in the words of this person alone. */
export interface OftenAsked {
  id: string
  /** The most telling first. */
  quotes: string[]
  /** In how many sessions they said it. */
  sessions: number
  lastAt: string
}

/** What the last mining found for one person. */
export interface Mined {
  email: string
  /** How many tombstones the memory had. After another, any of the quotes may have been forgotten. */
  tombstones: number
  asked: OftenAsked[]
  /** The ids of the standing rules that no longer hold for them. */
  reversed: string[]
}

const MINED = 'often-asked-2'
export const saveMined = ({ repo }: Clone, mined: Mined): void => writeCache(repo, MINED, mined)

/** Every rule that this person can see, and every dismissal, including what still waits for its commit. */
export function readRules(clone: Clone, memory: Snapshot): { rules: Rule[]; dismissed: Settled[]; tombstones: number } {
  const stored = readTeamLog(memory)
  const sources = [stored, teamLogOf(queuedEvents(clone.repo)), readPersonal(clone)]
  const rules = sources.flatMap(({ rules }) => rules)
  // Correcting or retiring a memory line rewrites the log itself, so only a proposal can have amendments.
  const amendments = rules.some(({ scope }) => scope === 'proposed') ? amendmentsOf(clone, memory) : undefined
  function amended(rule: Rule): Rule | [] {
    if (!amendments || rule.scope !== 'proposed') return rule
    const { text, retired } = amendments.apply({ id: rule.id, text: lineOfRule(rule), inferred: false })
    return retired ? [] : { ...rule, ...ruleOfLine(text) }
  }
  return {
    rules: rules.flatMap(amended),
    dismissed: sources.flatMap(({ dismissed }) => dismissed),
    tombstones: stored.tombstones,
  }
}

export const binds = (rule: Rule, { person }: Clone): boolean => rule.scope !== 'proposed' || isBy(rule, person)

export interface RulesInForce {
  /** The team's, then this person's own, each oldest first. */
  standing: Rule[]
  /** The strongest first. */
  asked: OftenAsked[]
}

/** Leaves out what the agent already reads in AGENTS.md or the like. */
export function rulesInForce(clone: Clone, memory: Snapshot, agent?: string): RulesInForce {
  const { rules, dismissed, tombstones } = readRules(clone, memory)
  const cached = readCache<Mined>(clone.repo, MINED)
  const mined = cached && isBy(cached, clone.person) ? cached : undefined
  const verdicts = [...dismissed, ...rules.flatMap(({ settles }) => settles ?? [])]
  const settled = new Set(verdicts.flatMap(({ suggestions }) => suggestions))
  const isWrittenDown = writtenDownIn(clone.repo, agent)
  const asked = mined?.tombstones === tombstones ? mined.asked : []
  const holding = rules.filter((rule) => binds(rule, clone) && !mined?.reversed.includes(rule.id))
  return {
    standing: uniqueBy(holding, lineOfRule).filter(({ text }) => !isWrittenDown(text)),
    asked: asked.filter(({ id, quotes }) => !settled.has(id) && !quotes.some(isWrittenDown)),
  }
}

export const describeRule = (rule: Rule): string =>
  `${lineOfRule(rule)} (${rule.scope === 'team' ? rule.author : "this user's own"}, ${dayOf(rule.time)})`

export const describeAsked = ({ quotes, sessions }: OftenAsked): string =>
  `${quotes.map((quote) => `"${quote}"`).join(' / ')} (${plural(sessions, 'session')})`
