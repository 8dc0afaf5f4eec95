import type { Eraser } from './eraser.ts'
import { PURGED, quotable, withoutQuotes } from './quotes.ts'

const TRAILER = /^(Baton-[\w-]+: .*|\[skip ci\])$/
const trailer = (message: string, key: string) => new RegExp(`^${key}: (.*)$`, 'm').exec(message)?.[1] ?? ''

/** A commit's message without what was purged. The eraser must have been through the history's files first. */
export function eraseMessage(eraser: Eraser, message: string, sessionsWithItems: ReadonlySet<string>): string {
  const events = trailer(message, 'Baton-Events').split(' ')
  const session = trailer(message, 'Baton-Session')
  const isAboutIt =
    events.some((id) => eraser.removed.has(id) || eraser.isForgotten(id)) ||
    (eraser.isForgotten(session) && /^(session|handover): /.test(message))
  // Where ids show that the commit holds a copy, even a text too short to count as a quote is one.
  const holdsCopy = events.some((id) => eraser.touched.has(id)) || sessionsWithItems.has(session)
  const copies = holdsCopy ? [...eraser.wording.texts].filter(Boolean) : []
  const quotes = [...eraser.quotes, ...(holdsCopy ? quotable(eraser.wording.sessions.get(session) ?? []) : [])]
  const goes = (line: string) =>
    line !== '' &&
    !TRAILER.test(line) &&
    (isAboutIt || copies.some((text) => line.includes(text)) || withoutQuotes(line, quotes) !== line)

  const [subject = '', ...body] = message.split('\n')
  if (![subject, ...body].some(goes)) return message
  const kind = /^[a-z]+: /.exec(subject)?.[0] ?? ''
  const lines = [goes(subject) ? kind + PURGED : subject, ...body.filter((line) => !goes(line))]
  return lines.join('\n').replace(/\n{3,}/g, '\n\n')
}
