import { asTheyStand } from '../../knowledge/current.ts'
import { itemsOfSession } from '../../knowledge/items.ts'
import { stillHolds } from '../../knowledge/standing/standing.ts'
import type { Handover } from '../../memory/handovers.ts'
import { sessionPath } from '../../memory/paths.ts'
import { readSessions } from '../../memory/sessions.ts'
import { uniqueBy } from '../../util/collections.ts'
import { isTrunkName } from '../../util/trunks.ts'
import { describeTaken, takenFromSender } from '../waiting-handovers.ts'
import type { ChosenSessions } from './choose-sessions.ts'
import type { BriefContext } from './context.ts'
import { type Part, renderListing } from './layout.ts'

/** What the user asked for in the handover's other sessions. The constraints come first, so that a cut spares them. */
export async function earlierSessionsParts({ clone, memory }: BriefContext, handover?: Handover): Promise<Part[]> {
  const earlier = handover?.data.earlier ?? []
  if (earlier.length === 0) return []
  const sessions = readSessions(memory, ...earlier.map(({ id, sessionStart }) => sessionPath(id, sessionStart)))
  const items = sessions.flatMap(itemsOfSession)
  const wanted = ['Instructions', 'Goal', 'Dead ends'].flatMap((name) =>
    items.filter(({ section }) => section === name),
  )
  const standing = (await asTheyStand(clone, memory, wanted, { quick: true })).filter(stillHolds)
  const names = sessions.map(({ name }) => name).join(', ')
  const listing = {
    heading: `# From the other sessions that made this work (${names})`,
    lines: uniqueBy(standing, ({ text }) => text).map(({ section, text }) => `- ${section}: ${text}`),
    rest: (count: number) => `(${count} more: baton show NAME)`,
  }
  return [{ share: 40, render: (budget) => renderListing(listing, budget) }]
}

export function takenPart({ clone, digest }: BriefContext): Part {
  const listing = {
    heading: "# The user's handovers that were picked up, which they may not have heard",
    lines: takenFromSender(clone, digest.handovers).map((handover) => `- ${describeTaken(handover)}`),
    rest: (count: number) => `(${count} more: baton status)`,
  }
  return { share: 10, render: (budget) => renderListing(listing, budget) }
}

const CONTINUING =
  "# A teammate set constraints for this branch's work. Before continuing it, read them: baton open BRANCH"

/** The brief tells a teammate's Instructions only with a handover, so on their branch it says where they are. */
export function continuingPart({ head: { branch } }: BriefContext, { last, teammates }: ChosenSessions): Part[] {
  if (branch === undefined || isTrunkName(branch)) return []
  const carriedOnAt = last?.branch === branch ? last.endedAt : ''
  const hasConstraints = teammates.some(
    (session) =>
      session.branch === branch &&
      session.endedAt > carriedOnAt &&
      session.items.some(({ section }) => section === 'Instructions'),
  )
  return hasConstraints ? [{ share: 10, render: (budget) => (CONTINUING.length <= budget ? CONTINUING : '') }] : []
}
