import type { Entry, Turn } from '../../conversation/turn.ts'
import { entrySize, type Pool, poolOf, poolSizes } from './sizes.ts'
import { thinTalk } from './thin.ts'

/** A pool is thinned when it grows past its size here. That of the edits holds over 100,000 lines. */
export const MAX_SIZE: Record<Pool, number> = { talk: 400_000, edits: 1_500_000, reports: 120_000 }
const THINNED_SHARE = 0.75
const OLD_EDIT_LINES = 20

/** Returns what is left of an entry. */
type Pass = (entry: Entry) => Entry | undefined

/** Drops the weaker evidence: changes through the shell, and an edit's removed and short lines. */
function dropWeakEvidence(entry: Entry): Entry | undefined {
  if (entry.kind !== 'edit') return undefined
  const { removed: _removed, short: _short, ...rest } = entry
  // The removed lines are all the evidence that a deletion has.
  return entry.added ? rest : entry
}

function keepFewLines(entry: Entry): Entry {
  if (entry.kind !== 'edit') return entry
  const side = entry.added ? 'added' : 'removed'
  const lines = entry[side]
  return lines ? { ...entry, [side]: lines.slice(0, OLD_EDIT_LINES) } : entry
}

const drop: Pass = () => undefined

/** Applies each pass to the pool's entries, oldest first, until they fit. */
function thinInPasses(turns: readonly Turn[], pool: Pool, passes: readonly Pass[]): Turn[] {
  let excess = poolSizes(turns)[pool] - MAX_SIZE[pool] * THINNED_SHARE
  let thinned = [...turns]
  for (const pass of passes) {
    const leftOf = (entry: Entry) => {
      if (excess <= 0 || poolOf(entry) !== pool) return entry
      const left = pass(entry)
      excess -= entrySize(entry) - (left ? entrySize(left) : 0)
      return left ?? []
    }
    thinned = thinned.map((turn) => ({ ...turn, entries: turn.entries.flatMap(leftOf) }))
  }
  return thinned.filter(({ entries }) => entries.length > 0)
}

/** Gives up the least useful part of one pool. The result depends on nothing but the turns. */
export function thin(turns: readonly Turn[], pool: Pool): Turn[] {
  if (pool === 'talk') return thinTalk(turns)
  return thinInPasses(turns, pool, pool === 'edits' ? [dropWeakEvidence, keepFewLines, drop] : [drop])
}
