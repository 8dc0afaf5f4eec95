import type { PastCommit } from '../../git/rewrite.ts'
import type { Eraser } from './eraser.ts'
import { messageId } from './part-ids.ts'
import { PURGED, quotable, withoutQuotes } from './quotes.ts'

const TRAILER = /^(Baton-[\w-]+: .*|\[skip ci\])$/
const trailer = (message: string, key: string) => new RegExp(`^${key}: (.*)$`, 'm').exec(message)?.[1] ?? ''

/** The lines of a message that may hold what someone said. */
export const spokenLines = (message: string): string[] =>
  message.split('\n').filter((line) => line !== '' && !TRAILER.test(line))

/** A commit's message without what was purged. The eraser must have been through the history's files first. */
export function eraseMessage(eraser: Eraser, commit: PastCommit, sessionsWithItems: ReadonlySet<string>): string {
  const message = eraser.withNewNames(commit.message.toString())
  const events = trailer(message, 'Baton-Events').split(' ')
  const session = trailer(message, 'Baton-Session')
  const goesWhole =
    events.some((id) => eraser.removed.has(id) || eraser.isForgotten(id)) ||
    (eraser.isForgotten(session) && /^(session|handover): /.test(message)) ||
    eraser.isForgotten(messageId(commit))
  // Where its trailers tie the commit to a purged record, even a text that is too short to count as a quote goes.
  const holdsCopy = events.some((id) => eraser.touched.has(id)) || sessionsWithItems.has(session)
  const copies = holdsCopy ? [...eraser.wording.texts].filter(Boolean) : []
  const quotes = [...eraser.quotes, ...(holdsCopy ? quotable(eraser.wording.sessions.get(session) ?? []) : [])]
  const gone = spokenLines(message).filter(
    (line) => goesWhole || copies.some((text) => line.includes(text)) || withoutQuotes(line, quotes) !== line,
  )
  if (gone.length === 0) return message

  const [subject = '', ...body] = message.split('\n')
  const kind = /^[a-z]+: /.exec(subject)?.[0] ?? ''
  const lines = [gone.includes(subject) ? kind + PURGED : subject, ...body.filter((line) => !gone.includes(line))]
  return lines.join('\n').replace(/\n{3,}/g, '\n\n')
}
