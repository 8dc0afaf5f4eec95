import type { Clone } from '../memory/clone.ts'
import { textId } from '../memory/item-ids.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { findItems, onlyItem } from './find-item.ts'
import { isDecisionOrDeadEnd } from './items.ts'

/** The one decision or dead end that has an id which starts with what was typed. An inferred one also has its wording's id. */
export function findDecision(clone: Clone, memory: Snapshot, typed: string): { id: string; textId?: string } {
  const found = findItems(clone, memory, typed).filter(({ item }) => isDecisionOrDeadEnd(item))
  const { id, inferred, session = '', text } = onlyItem(found, typed, 'decision').item
  return { id, textId: inferred ? textId(session, text) : undefined }
}
