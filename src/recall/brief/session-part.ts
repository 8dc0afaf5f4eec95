import { fitItems, type Section } from '../../conversation/summary.ts'
import { quoted, quotedSession } from '../../memory/quote.ts'
import type { CheckedSession } from './checked.ts'
import type { Part } from './layout.ts'

export const AFTER_COMPACTION: readonly Section[] = ['Goal', 'Next steps', 'Instructions', 'Decisions', 'Dead ends']

/** A session under a heading, with as many of its best items as fit. */
export function sessionPart(heading: string, session: CheckedSession, share: number): Part {
  const { items, total } = session
  // The title is often the goal itself, which should be said once.
  const isRepeated = items.some(({ text }) => text.includes(session.title.replace(/…$/, '')))
  const header = isRepeated ? { ...session, title: '' } : session
  const retired =
    session.retired.length > 0 ? [`(Decisions left out as ${session.retired.join(' or ')}: baton log)`] : []
  return {
    share,
    lines: items.map(({ id, key, text }) => ({ id, key, text: quoted(`- ${text}`), characters: text.length })),
    render(budget) {
      // Quoting adds to every line, so the room for items is narrowed until the whole fits.
      for (let room = budget; room > 0; ) {
        const kept = fitItems(items, room)
        const rest = kept.length < total ? [`(${total - kept.length} more: baton show ${session.name})`] : []
        const text = [heading, quotedSession(header, kept), ...retired, ...rest].join('\n')
        if (text.length <= budget) return kept.length > 0 || !isRepeated ? text : ''
        room -= Math.max(20, Math.ceil((text.length - budget) / 2))
      }
      return ''
    },
  }
}
