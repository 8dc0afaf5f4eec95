import { allDecisions } from '../memory/decisions.ts'
import { textId } from '../memory/item-ids.ts'
import { readLinks } from '../memory/links.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { UserError } from '../util/errors.ts'

const MIN_PREFIX_LENGTH = 4

/** The one decision that has an id which starts with what was typed. An inferred one also has its wording's id. */
export function findDecision(memory: Snapshot, typed: string): { id: string; textId?: string } {
  const isMeant = (id: string) => typed.length >= MIN_PREFIX_LENGTH && id.startsWith(typed)
  const stored = allDecisions(memory).filter(({ id, aliases = [] }) => [id, ...aliases].some(isMeant))
  const onlyLinked = readLinks(memory)
    .flatMap(({ decisions }) => decisions)
    .filter((id) => isMeant(id) && !stored.some(({ aliases }) => aliases?.includes(id)))
  const found = [...new Set([...stored.map(({ id }) => id), ...onlyLinked])]
  const [first, second] = found
  if (!first) throw new UserError(`There is no decision "${typed}".`, { hint: 'See their ids with: baton log' })
  if (second) throw new UserError(`"${typed}" matches ${found.length} decisions: ${found.slice(0, 5).join(', ')}.`)
  const [decision] = stored
  return { id: first, textId: decision?.inferred ? textId(decision.session ?? '', decision.text) : undefined }
}
