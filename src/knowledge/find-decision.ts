import { allDecisions } from '../memory/decisions.ts'
import { readLinks } from '../memory/links.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { UserError } from '../util/errors.ts'

const SHORTEST_PREFIX = 4

/** The full id of the one decision whose id starts with what was typed. */
export function findDecisionId(memory: Snapshot, typed: string): string {
  const stored = allDecisions(memory).map(({ id }) => id)
  const all = new Set([...stored, ...readLinks(memory).flatMap(({ decisions }) => decisions)])
  const found = typed.length < SHORTEST_PREFIX ? [] : [...all].filter((id) => id.startsWith(typed))
  const [first, second] = found
  if (!first) throw new UserError(`There is no decision "${typed}".`, { hint: 'See their ids with: baton log' })
  if (second) throw new UserError(`"${typed}" matches ${found.length} decisions: ${found.slice(0, 5).join(', ')}.`)
  return first
}
