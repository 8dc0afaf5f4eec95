import type { Handover } from '../../memory/handovers.ts'
import { isBy } from '../../memory/person.ts'
import { quoted } from '../../memory/quote.ts'
import { isSameSession } from '../../sessions/session-ref.ts'
import { clip, plural } from '../../util/text.ts'
import { headline, lastTaken, waitingFor } from '../waiting-handovers.ts'
import type { CheckedSession } from './checked.ts'
import type { BriefContext } from './context.ts'
import { type Part, renderListing } from './layout.ts'
import { sessionPart } from './session-part.ts'

const FILES_SHOWN = 8
const MIN_NOTE_LENGTH = 120

function workLine({ data: { files, fileCount, commitCount } }: Handover): string {
  const names = [...files.slice(0, FILES_SHOWN), ...(fileCount > FILES_SHOWN ? ['…'] : [])].join(', ')
  return `${plural(commitCount, 'unpushed commit')}, ${plural(fileCount, 'uncommitted file')}${names && `: ${names}`}`
}

/** A handover that was picked up stays in the brief until a later session of this person's has carried it on. */
export function recentlyPickedUp({ clone, digest, head, session }: BriefContext): Handover | undefined {
  const taken = lastTaken(clone, digest.handovers, head.branch)
  const isCarriedOn = digest.sessions.some(
    (each) => isBy(each, clone.person) && !isSameSession(each, session) && each.startedAt > (taken?.ended?.time ?? ''),
  )
  return isCarriedOn ? undefined : taken
}

function fullPart(handover: Handover, session: CheckedSession | undefined, share: number): Part {
  const heading = handover.ended
    ? '# The handover that you picked up: its edits were restored in this work tree'
    : `# A handover is waiting. If the user wants to continue it, this restores its edits: baton pickup ${handover.data.name}`
  return {
    share,
    render(budget) {
      const room = Math.max(MIN_NOTE_LENGTH, Math.floor((budget - heading.length) / (session ? 3 : 1.5)))
      const note = `${clip(headline(handover), room)}\n${clip(workLine(handover), Math.floor(room / 3))}`
      const opening = `${heading}\n${quoted(note)}`
      return (
        (session && sessionPart(opening, session, share).render(budget)) || (opening.length <= budget ? opening : '')
      )
    },
  }
}

/** The handovers to announce, the most relevant first. */
export function handoversToAnnounce(context: BriefContext): Handover[] {
  const { clone, digest, pickedUp } = context
  const taken = digest.handovers.find(({ id }) => id === pickedUp) ?? recentlyPickedUp(context)
  return [...(taken ? [taken] : []), ...waitingFor(clone, digest.handovers)]
}

/** The first handover in full, with its session and its sender's Instructions, and a line for each other. */
export function handoverParts(
  [first, ...others]: Handover[],
  session: CheckedSession | undefined,
  share: number,
): Part[] {
  if (!first) return []
  const listing = {
    heading: '# Other waiting handovers (baton pickup NAME)',
    lines: others.map((handover) => `- ${clip(headline(handover), 2 * MIN_NOTE_LENGTH)}`),
    rest: (count: number) => `(${count} more: baton status)`,
  }
  return [fullPart(first, session, share), { share: 10, render: (budget) => renderListing(listing, budget) }]
}
