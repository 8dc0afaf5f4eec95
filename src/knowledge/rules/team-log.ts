import * as z from 'zod/mini'
import { readCache, writeCache } from '../../memory/cache.ts'
import { type AuditEvent, ofType, readEvents } from '../../memory/event.ts'
import { Line } from '../../memory/fields.ts'
import { INDEX_LOG } from '../../memory/paths.ts'
import { MEMORY_LINE_ADDED, removedLineIds } from '../../memory/recorded.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { type Rule, ruleOfLine, Settled } from './rule.ts'

/** What the team has said of rules. It is all in the log of MEMORY.md, where older releases pass over the new types. */

export const RULE_PROPOSED = 'rule.proposed'
export const RULE_DISMISSED = 'rule.dismissed'

const Worded = z.object({ text: Line, quote: z.optional(Line), settles: z.optional(Settled) })

export interface TeamLog {
  /** Oldest first. */
  rules: Rule[]
  /** The suggestions that were dismissed, or accepted as a rule that has since been removed. */
  dismissed: Settled[]
}

export function teamLogOf(events: readonly AuditEvent[]): TeamLog {
  const removed = removedLineIds(events)
  const rulesOf = (type: string, scope: Rule['scope']) =>
    ofType(events, type, Worded).map(
      ({ id, author, email, time, data: { text, quote, settles } }): Rule => ({
        id,
        ...ruleOfLine(text),
        scope,
        author,
        email,
        time,
        quote,
        settles,
      }),
    )
  const rules = [...rulesOf(MEMORY_LINE_ADDED, 'team'), ...rulesOf(RULE_PROPOSED, 'proposed')]
  return {
    rules: rules.filter(({ id }) => !removed.has(id)),
    dismissed: [
      ...ofType(events, RULE_DISMISSED, Settled).map(({ data }) => data),
      ...rules.flatMap(({ id, settles }) => (removed.has(id) && settles) || []),
    ],
  }
}

const CACHE = 'team-rules-1'

interface Cached extends TeamLog {
  tip: string | undefined
  tombstones: number
}

export function readTeamLog(memory: Snapshot): Cached {
  const { repo, tip } = memory
  const cached = tip ? readCache<Cached>(repo, CACHE) : undefined
  if (cached && cached.tip === tip) return cached
  const log = { tip, tombstones: memory.forgotten().size, ...teamLogOf(readEvents(memory, INDEX_LOG)) }
  if (tip) writeCache(repo, CACHE, log)
  return log
}
