import { withoutRepeats } from '../../knowledge/current.ts'
import { itemsOfSession, type StoredItem } from '../../knowledge/items.ts'
import { rulesInForce } from '../../knowledge/rules/in-force.ts'
import { type Standing, stillHolds } from '../../knowledge/standing/standing.ts'
import type { Clone } from '../../memory/clone.ts'
import { isForgottenItem } from '../../memory/forget/items.ts'
import { forgottenIds } from '../../memory/forgotten.ts'
import { withReason } from '../../memory/recorded.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { privateSessionNames } from '../../sessions/private.ts'
import { clip } from '../../util/text.ts'
import type { Candidate } from '../index/entry.ts'
import { describeItem, type Line, lineOf, pointKey } from './lines.ts'

/** Between choosing and quoting: drops what was said already and what no longer holds, and gives the rest its present words. */

export interface Vetted extends Line {
  item: StoredItem & Standing
  candidate: Candidate
}

/** For a prompt: a few more than fit in the default budget, since some will prove not to hold. */
export const ITEMS_JUDGED = 14

/** The share of its terms that an item may have in common with a better one. A summary says many things twice. */
const MAX_SHARED = 0.7
const TITLE_LENGTH = 64

/** The best few that are news to the reader. It needs no look at git. */
export function untold(candidates: readonly Candidate[], told: ReadonlySet<string>, limit: number): Candidate[] {
  const kept: Candidate[] = []
  const said: string[] = []
  for (const candidate of candidates) {
    if (kept.length >= limit) break
    const { entry, item } = candidate
    const line = entry.terms[entry.items.indexOf(item)] ?? ''
    const terms = [...new Set(line.split(' ').filter(Boolean))]
    const repeats = (other: string) =>
      terms.filter((term) => other.includes(` ${term} `)).length > MAX_SHARED * terms.length
    // A decision and the one that supersedes it may differ by a word, so lessons are compared only once they are judged.
    const isPlain = item.section === 'Progress' || item.tentative
    if (isPlain && said.some(repeats)) continue
    said.push(line)
    if (!told.has(pointKey(item.text))) kept.push(candidate)
  }
  return kept
}

function sourceOf({ entry }: Candidate): string | undefined {
  if ('record' in entry) return undefined
  return `From session ${entry.name} (${entry.author}): ${clip(entry.title, TITLE_LENGTH)}`
}

interface Vetting {
  agent?: string
  /** For hooks. */
  quick: boolean
}

export async function vet(clone: Clone, memory: Snapshot, candidates: readonly Candidate[], { agent, quick }: Vetting) {
  if (candidates.length === 0) return []
  const forgotten = forgottenIds(memory)
  const kept = privateSessionNames(clone.repo)
  const hasRules = candidates.some(({ entry }) => 'record' in entry && entry.record.section === 'Memory')
  const rules = new Set(hasRules ? rulesInForce(clone, memory, agent).standing.map(({ id }) => id) : [])
  const stored = candidates.flatMap((candidate): (StoredItem & { candidate: Candidate })[] => {
    const { entry, item } = candidate
    if ('record' in entry) {
      const { id, section, session = '' } = entry.record
      if (section !== 'Memory' && kept.has(session)) return []
      return forgotten.has(id) || (section === 'Memory' && !rules.has(id)) ? [] : [{ ...entry.record, candidate }]
    }
    if (forgotten.has(entry.name) || isForgottenItem(entry.name, item, forgotten)) return []
    return itemsOfSession({ ...entry, items: [item] }).map((each) => ({ ...each, candidate }))
  })
  const judged = await withoutRepeats(clone, memory, stored, { quick })
  return judged.filter(stillHolds).map(({ candidate, ...item }): Vetted => {
    const source = item.inferred ? sourceOf(candidate) : undefined
    return { ...lineOf(item.id, withReason(item), describeItem(item), source), item, candidate }
  })
}
