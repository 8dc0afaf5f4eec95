import type { Clone } from '../memory/clone.ts'
import type { NewEvent } from '../memory/event.ts'
import type { Handover } from '../memory/handovers.ts'
import { cloneId } from '../memory/local.ts'
import { actorOf, derivedId, newEvent } from '../memory/mint.ts'
import { HANDOVER_LOG } from '../memory/paths.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { commitChange } from '../memory/write.ts'
import type { NamedSession } from '../sessions/current.ts'

/** Its id is derived, so that a command which is run again adds nothing. */
export function endingOf(clone: Clone, type: string, { id }: Handover, session?: NamedSession): NewEvent {
  const own = cloneId(clone.repo)
  return newEvent(actorOf(clone, session), type, { target: id, clone: own }, derivedId(type, id, own))
}

export const commitEvents = (clone: Clone, what: string, events: NewEvent[], intent?: string): Promise<Snapshot> =>
  commitChange(clone, (draft) => {
    draft.append(HANDOVER_LOG, ...events)
    return { ...events[0], intent, subject: `handover: ${what}` }
  })
