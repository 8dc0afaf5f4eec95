import { fitItems, SECTIONS, type Section } from '../../conversation/summary.ts'
import { quotedSession } from '../../memory/quote.ts'
import type { CheckedSession } from './checked.ts'
import type { Part } from './layout.ts'

export const AFTER_COMPACTION: readonly Section[] = ['Goal', 'Next steps', 'Instructions', 'Decisions', 'Dead ends']
/** A teammate's session is shown without its Instructions, which were meant only for their own agent. */
export const TEAMMATE_SECTIONS: readonly Section[] = ['Goal', 'Next steps', 'Decisions', 'Dead ends']

/** A session under a heading, with as many of its best items as fit. */
export function sessionPart(
  heading: string,
  session: CheckedSession,
  share: number,
  sections: readonly Section[] = SECTIONS,
): Part {
  const items = session.items.filter(({ section }) => sections.includes(section))
  // The title is often the goal itself, which should be said once.
  const isRepeated = items.some(({ text }) => text.includes(session.title.replace(/…$/, '')))
  const header = isRepeated ? { ...session, title: '' } : session
  const retired =
    session.retired.length > 0 ? [`(Decisions left out as ${session.retired.join(' or ')}: baton log)`] : []
  return {
    share,
    render(budget) {
      // Quoting adds to every line, so the room for items is narrowed until the whole fits.
      for (let room = budget; room > 0; ) {
        const kept = fitItems(items, room)
        const rest =
          kept.length < items.length ? [`(${items.length - kept.length} more: baton show ${session.name})`] : []
        const text = [heading, quotedSession(header, kept), ...retired, ...rest].join('\n')
        if (text.length <= budget) return kept.length > 0 || !isRepeated ? text : ''
        room -= Math.max(20, Math.ceil((text.length - budget) / 2))
      }
      return ''
    },
  }
}
